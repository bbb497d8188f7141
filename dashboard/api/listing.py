"""Answers with one page of a list, as JSON or CSV, in the model that the route declares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar, get_args

from fastapi import Request, Response
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)

from dashboard.typed import typed_curves, typed_names
from runner.errors import UsageError
from runner.exporting import as_data, as_json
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
Chosen: TypeAlias = Annotated[  # the reply to `Held`, read from a sweep's selectors
    dict[str, str],
    BeforeValidator(lambda selectors: {name: each.chosen.text for name, each in selectors.items()}),
]
CsvWriter: TypeAlias = Callable[[list[Record]], str]
Headers: TypeAlias = dict[str, str]
Item = TypeVar("Item")

LARGEST_PAGE = 10_000
_MOST_ROWS = 10**12
_adapter = cache(TypeAdapter)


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

    def page(self, rows: Sequence[Item]) -> Sequence[Item]:
        return rows[self.offset : self.offset + self.size]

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
    rows: Sequence[Item],
    query: Paging,
    export: Callable[[Item], object] = lambda row: row,
) -> Response:
    """The page that `query` asks for, out of all `rows`. Only that page is exported."""
    return page_of(
        request, map(export, query.page(rows)), query, counted(request, query, len(rows))
    )


def page_of(request: Request, page: Iterable[object], query: Paging, headers: Headers) -> Response:
    (model,) = get_args(request.scope["route"].response_model)
    checked = (_adapter(model).validate_python(each) for each in page)
    if query.format == "csv":
        return csv_reply(flat_csv(list(map(as_data, checked))), headers)
    return _json_reply(checked, headers)


def document(
    request: Request,
    source: object,
    query: Paging,
    lists: Mapping[str, Sequence[object]],
    csv: CsvWriter = flat_csv,
    total: int | None = None,
    **attributes: object,
) -> Response:
    """`source` with a page of each of `lists`. The first list is the one counted, and the CSV.

    With a `total`, that list is already the page that was asked for.
    """
    sizes = [len(items) for items in lists.values()] if total is None else [total]
    pages = {key: query.page(items) for key, items in lists.items()} if total is None else lists
    whole = request.scope["route"].response_model.of(source, **pages, **attributes)
    headers = counted(request, query, sizes[0])
    if query.format == "csv":
        return csv_reply(csv(as_data(getattr(whole, next(iter(lists))))), headers)
    return _json_reply(whole, headers | next_page(request, query, max(sizes)))


def csv_reply(text: str, headers: Headers) -> Response:
    return Response(text, media_type="text/csv", headers=headers)


def _json_reply(content: object, headers: Headers) -> Response:
    return Response(as_json(content), media_type="application/json", headers=headers)


def next_page(request: Request, query: Paging, known: int) -> Headers:
    """A link, if more rows are `known` than end with this page."""
    following = request.url.include_query_params(offset=(end := query.offset + query.size))
    return {"Link": f'<{following}>; rel="next"'} if known > end else {}


def counted(request: Request, query: Paging, total: int) -> Headers:
    return {"X-Total-Count": str(total)} | next_page(request, query, total)


def held_values(words: Sequence[str]) -> dict[str, str]:
    return dict(word.split("=", 1) for word in words)


def accepts(wanted: Sequence[object], value: object) -> bool:
    return not wanted or value in wanted
