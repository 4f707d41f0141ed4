"""Money is an integer count of a currency's minor unit."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

# 500,000 amounts of this size still sum inside SQLite's 64-bit integers.
MAX_MINOR = 10**13

# ISO 4217 exponents other than 2. Stored amounts depend on them, so they are fixed here and not
# taken from CLDR, whose digits follow everyday use and change between releases.
_DECIMALS = {
    code: places
    for places, codes in {
        0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF",
        3: "BHD IQD JOD KWD LYD OMR TND",
    }.items()
    for code in codes.split()
}


def decimals(currency: str) -> int:
    return _DECIMALS.get(currency, 2)


@dataclass(frozen=True, slots=True)
class Money:
    minor: int
    currency: str

    @classmethod
    def of(cls, major: Decimal, currency: str) -> "Money":
        """Round a figure such as 4.50 to the currency's minor unit, halves away from zero."""
        minor = major.scaleb(decimals(currency)).to_integral_value(ROUND_HALF_UP)
        return cls(int(minor), currency)

    @property
    def major(self) -> Decimal:
        return Decimal(self.minor).scaleb(-decimals(self.currency))

    def convert(self, currency: str, rate: Decimal) -> "Money":
        """Exchange at `rate` units of `currency` for one unit of this currency."""
        return Money.of(self.major * rate, currency)
