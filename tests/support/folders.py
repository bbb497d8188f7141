"""What lies in a folder, to show that a refusal changed nothing."""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
