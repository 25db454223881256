"""What the person will do next. NumPy only."""

from foreapp.predict.candidates import Candidate
from foreapp.predict.forecast import Estimate
from foreapp.predict.predictor import Predictor
from foreapp.predict.tabs import Tab

__all__ = ["Candidate", "Estimate", "Predictor", "Tab"]
