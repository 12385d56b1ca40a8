"""The value of a set or a map, which may have no end of keys."""

from dataclasses import dataclass, field


@dataclass
class Table:
    """An absent key has None, and a set's member has True."""

    entries: dict = field(default_factory=dict)
    """Only those that differ from the default."""
    default: object = None
    upward: object = None
    """The default of the integers from zero up."""

    def __post_init__(self):
        self.entries = {k: v for k, v in self.entries.items() if v != self.otherwise(k)}

    def otherwise(self, key):
        return self.upward if type(key) is int and key >= 0 else self.default

    def get(self, key):
        return self.entries.get(key, self.otherwise(key))

    def updated(self, key, value):
        return Table(self.entries | {key: value}, self.default, self.upward)

    @property
    def is_finite(self):
        return self.default is None and self.upward is None


def pointwise(function, *tables):
    return Table(
        {key: function(*(t.get(key) for t in tables)) for each in tables for key in each.entries},
        function(*(each.default for each in tables)),
        function(*(each.upward for each in tables)),
    )
