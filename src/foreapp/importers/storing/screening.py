"""The privacy settings, applied to a source's visits."""

import time

import polars as pl

from foreapp.history.clock import DAY
from foreapp.importers.source import Report
from foreapp.importers.spans import START
from foreapp.privacy import Rules
from foreapp.settings.privacy import PrivacySettings
from foreapp.store.connection import micros


def permitted(rows: pl.DataFrame, privacy: PrivacySettings, report: Report) -> pl.DataFrame:
    if privacy.keep_days:
        oldest = micros(time.time() - privacy.keep_days * DAY)
        rows = report.drop(rows, "older than the privacy settings keep", oldest > START)
    rules = Rules(privacy)
    windows = rows.select("app", "title", "bare_title").unique()
    excluded, titles = [], []
    for app, title, bare in windows.iter_rows():
        excluded.append(rules.excludes(app, title) or (bool(bare) and rules.excludes(app, bare)))
        titles.append(rules.title(app, title))
    verdicts = windows.with_columns(
        excluded=pl.Series(excluded, dtype=pl.Boolean),
        permitted=pl.Series(titles, dtype=pl.String),
    )
    if not any(excluded) and verdicts["permitted"].equals(verdicts["title"]):
        return rows.drop("bare_title")
    rows = rows.join(verdicts, windows.columns, nulls_equal=True, maintain_order="left")
    rows = report.drop(rows, "excluded by the privacy settings", pl.col("excluded"))
    report.note(rows["title"].count() - rows["permitted"].count(), "Private titles left out")
    return rows.with_columns(title="permitted").drop("excluded", "permitted", "bare_title")
