"""All that storage raises. The drivers' own exceptions are translated to these."""


class StorageError(Exception):
    pass


class Rejected(StorageError):
    """The database refused a row, as it does an entry whose number is taken."""


class Unavailable(StorageError):
    """The database cannot be used now. A write that raised this may have been stored all the same."""


class DiskFull(Unavailable):
    """Or past a quota, or failing: SQLite cannot tell those apart."""


class DamagedFile(Unavailable):
    pass


class Replaced(Unavailable):
    """The SQLite file was deleted, moved or replaced while it was open."""


class ReadOnly(Unavailable):
    pass


class OtherTables(Unavailable):
    """The database was emptied in use, or an earlier release's backup was loaded into it."""


class NewerFormat(Exception):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was written by a newer Questledger. Upgrade to open it.")


# Both drivers use the names of PEP 249.
_BY_NAME = {
    "IntegrityError": Rejected,
    "DataError": Rejected,
    "OperationalError": Unavailable,
    "InterfaceError": Unavailable,
}


def ours(error: Exception) -> StorageError:
    kinds = (_BY_NAME[kind.__name__] for kind in type(error).__mro__ if kind.__name__ in _BY_NAME)
    return next(kinds, StorageError)(*error.args)
