"""Which currency a code or a symbol in a file means."""

from functools import cache

# A symbol that several currencies share means the ledger's if that is among them, else the first.
_SYMBOLS = {
    "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP": "$",
    "CNY JPY": "¥",
    "SEK NOK DKK ISK": "kr",
    "INR PKR LKR NPR": "rs ₨",
    "AED": "د.إ",
    "AUD": "a$ au$",
    "BGN": "лв",
    "BHD": "د.ب",
    "BRL": "r$",
    "CAD": "c$ ca$",
    "CHF": "fr sfr",
    "CNY": "元 rmb cn¥ 人民币 人民币元",
    "CZK": "kč",
    "EUR": "€ euro euros 欧元",
    "GBP": "£",
    "HKD": "hk$ 港币 港元",
    "HUF": "ft",
    "IDR": "rp",
    "ILS": "₪",
    "INR": "₹",
    "JOD": "د.ا د.أ",
    "JPY": "円 jp¥ 日元",
    "KRW": "₩ 원",
    "KWD": "د.ك kd",
    "KZT": "₸",
    "MXN": "mx$",
    "MYR": "rm",
    "NGN": "₦",
    "NZD": "nz$",
    "PHP": "₱",
    "PLN": "zł",
    "RON": "lei",
    "RUB": "₽ руб р rur",
    "SAR": "ر.س",
    "SGD": "s$",
    "THB": "฿",
    "TRY": "₺ tl",
    "TWD": "nt$ ntd 新台币 新臺幣",
    "UAH": "₴ грн",
    "USD": "us$ 美元",
    "VND": "₫ đ",
    "ZAR": "r",
}
_MEANINGS = {
    symbol: codes.split() for codes, symbols in _SYMBOLS.items() for symbol in symbols.split()
}


@cache
def _codes() -> frozenset[str]:
    from babel.numbers import list_currencies

    return frozenset(list_currencies())


def _candidates(unit: str) -> list[str]:
    unit = unit.strip(" .")
    if known := _MEANINGS.get(unit.lower()):
        return known
    if len(unit) == 3 and unit.upper() in _codes():
        return [unit.upper()]
    symbol, _, code = unit.partition(" ")  # $12.50 CAD
    return _candidates(code) if code and symbol in _MEANINGS else []


def is_currency(unit: str) -> bool:
    return bool(_candidates(unit))


def currency_of(unit: str, ledger: str | None) -> str | None:
    """None where the unit names no currency, or several and there is no ledger to choose."""
    codes = _candidates(unit)
    if ledger in codes:
        return ledger
    return codes[0] if len(codes) == 1 or (codes and ledger) else None
