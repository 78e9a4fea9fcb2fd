"""What each process counts of its own work. No label holds anything that a user wrote."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

QUICK = (0.025, 0.1, 0.25, 1, 2.5, 10)
SLOW = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80)
LONG = (0.1, 1, 10, 60, 600, 3600)

REQUESTS = Counter("adsteward_http_requests", "HTTP requests.", ["route", "method", "status"])
REQUEST_SECONDS = Histogram("adsteward_http_request_seconds", "To a response's first byte.", ["route"], buckets=QUICK)
SOCKETS = Gauge("adsteward_sockets", "Open chat sockets.")

TURNS = Histogram("adsteward_turn_seconds", "Turns that have ended.", ["route", "status"], buckets=SLOW)
TURNS_IN_FLIGHT = Gauge("adsteward_turns_in_flight", "Turns being answered.")
BUSY = Counter("adsteward_busy_refusals", "Questions refused because this process was full.")
TOOL_CALLS = Histogram("adsteward_tool_call_seconds", "Calls of tools.", ["tool", "status"], buckets=QUICK)

MODEL_CALLS = Counter("adsteward_model_calls", "Calls of language models.", ["status"])
MODEL_TOKENS = Counter("adsteward_model_tokens", "The cached ones are among the prompt's.", ["kind"])
MODEL_COST = Counter("adsteward_model_cost", "In the currency of the endpoints' prices.")

JOB_TRIES = Histogram("adsteward_job_seconds", "Tries of jobs that have ended.", ["kind", "outcome"], buckets=LONG)
