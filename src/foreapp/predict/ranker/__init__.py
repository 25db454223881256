"""Which app comes next."""

from foreapp.predict.ranker.ranker import Ranker

__all__ = ["Ranker"]
