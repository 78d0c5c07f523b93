"""Do the years that LadeCA reads from a date's text agree with those that the museum's cataloguers gave it?"""

import csv

import harness
from ladeca.sources.dates import parse_years

TOLERANCE = 10
# The file, its column of text, and its columns of years. Tate gives only the first year.
MUSEUMS = {
    "the Met": ("met.csv", "Object Date", ["Object Begin Date", "Object End Date"]),
    "Tate": ("tate.csv", "dateText", ["year"]),
}


def main():
    folder = harness.parser(__doc__).parse_args().data / "formats" / "catalogues"
    close, apart, unknown = [], 0, 0
    for museum, (name, text, ends) in MUSEUMS.items():
        with (folder / name).open(encoding="utf-8-sig", newline="") as file:
            dated = [row for row in csv.DictReader(file) if row[text].strip() and row[ends[0]].strip()]
        pairs = [(parse_years(row[text]), [int(row[end]) for end in ends]) for row in dated]
        here = [
            bool(ours) and all(abs(a - b) <= TOLERANCE for a, b in zip(ours, own, strict=False)) for ours, own in pairs
        ]
        harness.figure(f"Dates within ten years, {museum} ({sum(here)} of {len(here)})", f"{sum(here) / len(here):.1%}")
        close += here
        apart += sum(bool(ours) and (ours[0] > own[-1] or ours[1] < own[0]) for ours, own in pairs)
        unknown += sum(not ours for ours, _ in pairs)
    share = sum(close) / len(close)
    harness.figure(
        f"Dates within ten years ({sum(close)} of {len(close)})", f"{share:.1%}", "at least 95%", share >= 0.95
    )
    harness.figure("Dates that are left unknown", unknown)
    harness.figure("Dates that share no year with the museum's", apart)
    harness.finish()


if __name__ == "__main__":
    main()
