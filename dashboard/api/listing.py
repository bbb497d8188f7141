"""Answers with one page of a list, as JSON or CSV."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from fastapi import Request, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, field_validator
from pydantic_core import to_json

from dashboard.typed import typed_curves, typed_names
from runner.errors import UsageError
from runner.inputs.quantities import parse_count
from runner.inputs.text import BadValue, fold, quotation
from runner.render.data import flat_csv

Record: TypeAlias = dict[str, Any]
Name: TypeAlias = Annotated[str, AfterValidator(fold)]
Names: TypeAlias = Annotated[tuple[str, ...], AfterValidator(typed_names)]
Curves: TypeAlias = Annotated[tuple[str, ...], AfterValidator(typed_curves)]
Held: TypeAlias = Annotated[
    tuple[Annotated[str, Field(pattern=r"^\w+=.+$")], ...],
    Field(description="A parameter to hold, such as n=1k. The answer's `held` says what was."),
]
CsvWriter: TypeAlias = Callable[[list[Record]], str]

LARGEST_PAGE = 10_000
_MOST_ROWS = 10**12


class JSONResponse(Response):
    """Several times as quick as FastAPI's own."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return to_json(content, inf_nan_mode="null")


class Paging(BaseModel):
    """A filter that is given several times accepts any of its values."""

    model_config = ConfigDict(extra="forbid")

    usual_page: ClassVar[int] = LARGEST_PAGE

    offset: int = Field(0, ge=0, le=_MOST_ROWS)
    limit: Annotated[int, Field(ge=1, le=LARGEST_PAGE)] | Literal["all"] | None = Field(
        None, description="Left out: a page of JSON, or all of a CSV."
    )
    format: Literal["json", "csv"] = "json"

    @property
    def wants_all(self) -> bool:
        """A CSV has no place to say that rows are left out."""
        return self.limit == "all" or (self.limit is None and self.format == "csv")

    @property
    def size(self) -> int:
        """The most rows to answer with."""
        if isinstance(self.limit, int):
            return self.limit
        return _MOST_ROWS if self.wants_all else self.usual_page

    @field_validator("offset", "limit", mode="before")
    @classmethod
    def _typed_count(cls, typed: object, field: ValidationInfo) -> object:
        if isinstance(typed, str) and fold(typed) == "all":
            return "all"
        try:
            return parse_count(typed, allow_zero=True) if isinstance(typed, str) else typed
        except BadValue as bad:
            message = f"{field.field_name}={quotation(str(typed))} {bad.problem}"
            raise UsageError(message, bad.fix) from None

    @field_validator("format", mode="before")
    @classmethod
    def _typed_name(cls, typed: object) -> object:
        return fold(typed) if isinstance(typed, str) else typed


def listing(
    request: Request,
    rows: Sequence[Any],
    query: Paging,
    csv: CsvWriter = flat_csv,
    export: Callable[[Any], Record] = dict,
) -> Response:
    """The page that `query` asks for, out of all `rows`. Only that page is exported."""
    page = rows[query.offset : query.offset + query.size + 1]
    response = page_response(request, list(map(export, page)), query, csv)
    response.headers["X-Total-Count"] = str(len(rows))
    return response


def page_response(
    request: Request, rows: list[Record], query: Paging, csv: CsvWriter = flat_csv
) -> Response:
    """`rows` begin at the offset. If they exceed the limit, a Link header names the next page."""
    headers = _next_page(request, query, len(rows) > query.size)
    if query.format == "csv":
        return Response(csv(rows[: query.size]), media_type="text/csv", headers=headers)
    return JSONResponse(rows[: query.size], headers=headers)


def held_values(words: Sequence[str]) -> dict[str, str]:
    return dict(word.split("=", 1) for word in words)


def accepts(wanted: Sequence[object], value: object) -> bool:
    return not wanted or value in wanted


def document(
    request: Request, whole: Record, key: str, query: Paging, csv: CsvWriter = flat_csv
) -> Response:
    """An object whose list `key` is paged. As CSV it is that list alone."""
    return paged_lists(request, whole, {key: whole[key]}, query, csv, dict)


def paged_lists(
    request: Request,
    head: Record,
    lists: Mapping[str, Sequence[Any]],
    query: Paging,
    csv: CsvWriter = flat_csv,
    export: Callable[[Any], Record] = lambda item: item.exported(),
) -> Response:
    """`head` with a page of each list. The first list is the one counted, and the CSV."""
    first = next(iter(lists.values()))
    if query.format == "csv":
        return listing(request, first, query, csv, export)
    end = query.offset + query.size
    pages = {key: list(map(export, items[query.offset : end])) for key, items in lists.items()}
    following = _next_page(request, query, max(map(len, lists.values())) > end)
    return JSONResponse(head | pages, headers={"X-Total-Count": str(len(first))} | following)


def paged_already(request: Request, whole: Record, key: str, total: int, query: Paging) -> Response:
    """As `document`, where the list `key` is only the page that was asked for, out of `total`."""
    has_more = total > query.offset + query.size
    headers = {"X-Total-Count": str(total)} | _next_page(request, query, has_more)
    if query.format == "csv":
        return Response(flat_csv(whole[key]), media_type="text/csv", headers=headers)
    return JSONResponse(whole, headers=headers)


def _next_page(request: Request, query: Paging, has_more: bool) -> dict[str, str]:
    following = request.url.include_query_params(offset=query.offset + query.size)
    return {"Link": f'<{following}>; rel="next"'} if has_more else {}
