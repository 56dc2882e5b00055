"""Classifies a server's error. The status alone does not tell, since servers use the same ones for different ends."""

import re
import time
from collections.abc import Mapping

from desktop_app.common.resets import reset_in
from desktop_app.providers.http.error_body import ServerError
from desktop_app.providers.protocol import ErrorKind

# A longer wait is better spent paused, where the person sees the reason.
_LONGEST_COOLDOWN = 3600
_SHORTEST_RESET = 600  # a shorter wait beside a spent quota is only the server's usual advice


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_TOKENS = r"(\d[\d,]{2,11})"
# OpenAI and Groq report this as a rate limit, but no wait lets through a request larger than a minute's allowance.
_OVER_ALLOWANCE = re.compile(rf"request too large.{{0,300}}?tokens per min.{{0,30}}?limit {_TOKENS}")
_OVERFLOW = _any_of(
    r"context_(length|window)_exceeded|exceed_context_size_error",
    r"maximum (context|prompt|model) length",
    r"(exceed\w*|longer than|larger than|greater than) [\w' ]{0,30}context (length|size|window|limit)",
    r"context (length|size|window) (has been |was |is )?(exceeded|only|of only)",
    r"(prompt|input) (is )?too long",
    r"input token count.{0,30}exceeds",
    r"input tokens exceed",
    r"reduce the length of the (messages|input|prompt)",
    r"exceeded model token limit",
)
_WINDOWS = (
    _OVER_ALLOWANCE,
    re.compile(rf'n_ctx\\?"?: ?{_TOKENS}'),
    re.compile(rf"(?:context|prompt|model) (?:length|size|window) (?:is |of )?(?:only )?\(?{_TOKENS}"),
    re.compile(rf"(?:tokens allowed|configured limit of|token limit:) \(?{_TOKENS}"),
    re.compile(rf"> {_TOKENS} maximum"),
    re.compile(rf"context limit: \d+ \+ \d+ > {_TOKENS}"),
)
_NO_CREDIT = _any_of(
    r"insufficient[_ ](quota|balance|credits?|funds)",
    r"credit[_ ]balance",
    r"billing_(hard_limit|not_active)",
    r"(spend|spending|key)[_ ](limit|cap)",
    r"(credits?|balance) (are|is|has been|have been) (depleted|exhausted|used up)",
    r"out of credits?|used all (available|your) credits|arrearage|budget[_ ](has been )?exceeded",
    r"blocked_api_access",
    r"billing_error|reached your [a-z ]{0,30}api usage limits",
)
# These hold for every request of the account, so failing one agent would only fail them all in turn.
_ACCOUNT = _any_of(
    r"organization_(on_hold|restricted|deactivated)|account_(deactivated|suspended)|access_terminated",
    r"(organization|account|project|subscription) (is|has been|was) (disabled|suspended|deactivated|archived)",
    r"cmek_key_(disabled|network_blocked)|(legal_attestation|inference_geo|user_profile|linked_billing)_required",
    r"region_not_supported|unsupported_(region|country)|location is not supported|not available in your country",
    r"billing_disabled|requires billing|service_disabled|consumer_suspended|use case details",
)
# Local servers send these with status 500, though no second try can help.
_CANNOT_TAKE = _any_of(
    r"image input|mmproj|(load|decode|process) (the )?image|image: unknown format|not a multi-?modal",
    r"schema conversion failed|(parse|initialize|compile) grammar|unrecognized schema",
)
# Gemini words every limit as a quota, and suggests a short wait even for those that a wait cannot lift.
_LASTING_LIMIT = _any_of(r"perday", r"limit: 0\b")
_BRIEF_LIMIT = _any_of(r"per[-_ ]?(min|sec)", r"resource has been exhausted", r"concurren")
_LONG_LIMIT = _any_of(r"quota", r"per[-_ ](day|week|month)", r"daily|weekly|monthly", r"usage limit")
_RATE_LIMIT = _any_of(r"rate[-_ ]?limit", r"too many requests", r"resource_exhausted", r"throttlingexception")
_BAD_KEY = _any_of(
    r"invalid[_ ]api[_ ]key|api_key_invalid|authentication_error",
    r"(valid|incorrect) api key",
    r"api key (not valid|expired)",
)
_MODERATED = _any_of(r"moderation|flagged|guardrail|request blocked", r"content[_ ](policy|filter)", r"safety")
_BAD_SAMPLE = _any_of(r"tool_use_failed|output_parse_failed")  # Groq's 400 for a call that the model botched
_WRONG_PATH = _any_of(r"unexpected endpoint")  # LM Studio, with status 200
_BAD_REQUEST = _any_of(
    r"invalid_request|badrequest|invalid_argument|validationexception", r"invalid_prompt|_policy|data_residency"
)
_TRANSIENT_STATUSES = (408, 409, 425, 498, 499)


def classify(error: ServerError) -> ErrorKind:
    status = error.status
    # A server that fails on a reply often quotes it, and a model can write "insufficient funds" like anything else.
    search_text = f"{error.own_words.lower()} {error.codes}" if error.is_servers_fault else error.search_text
    about_account = error.codes if error.is_servers_fault else search_text
    if _ACCOUNT.search(about_account):
        return ErrorKind.ACCOUNT
    if status == 401 or (status in (None, 400) and _BAD_KEY.search(search_text)):
        return ErrorKind.KEY
    if status == 402:  # OpenRouter also sends it while running requests hold the credit, and then says to wait
        return ErrorKind.RATE_LIMIT if "in_flight" in search_text and error.retry_after is not None else ErrorKind.QUOTA
    if _NO_CREDIT.search(about_account):
        return ErrorKind.QUOTA
    if status == 413 or _OVER_ALLOWANCE.search(search_text) or (status != 429 and _OVERFLOW.search(search_text)):
        return ErrorKind.OVERFLOW
    if status == 429 or (status is None and _RATE_LIMIT.search(search_text)):
        return ErrorKind.QUOTA if _is_quota_spent(error) else ErrorKind.RATE_LIMIT
    if status == 403:
        if error.is_page or _MODERATED.search(search_text):
            return ErrorKind.REJECTED
        return ErrorKind.QUOTA if _LONG_LIMIT.search(search_text) else ErrorKind.KEY
    if status in _TRANSIENT_STATUSES or _BAD_SAMPLE.search(search_text):
        return ErrorKind.TRANSIENT
    if _CANNOT_TAKE.search(search_text):
        return ErrorKind.REJECTED
    if status is None:
        refused = any(pattern.search(search_text) for pattern in (_WRONG_PATH, _BAD_REQUEST, _MODERATED))
        return ErrorKind.REJECTED if refused else ErrorKind.TRANSIENT
    return ErrorKind.TRANSIENT if status >= 500 else ErrorKind.REJECTED


def window_in(error: ServerError) -> int | None:
    """Read the size of the context window from an overflow error, if it names one."""
    found = next(filter(None, (pattern.search(error.search_text) for pattern in _WINDOWS)), None)
    return int(found[1].replace(",", "")) if found else None


def reset_of(error: ServerError, headers: Mapping[str, str]) -> float | None:
    """Find when a spent quota is renewed, if the error tells."""
    if "limit: 0" in error.search_text:  # there never was an allowance
        return None
    soonest = time.time() + _SHORTEST_RESET
    named = [f"{name}: {headers.get(name)}" for name in ("x-ratelimit-reset", "anthropic-ratelimit-unified-reset")]
    if _NO_CREDIT.search(error.search_text):  # these headers are then about some other limit
        named = []
    candidates = [
        time.time() + error.retry_after if error.retry_after else None,
        *map(reset_in, [error.message, error.search_text, *named]),
    ]
    if later := next((moment for moment in candidates if moment and moment > soonest), None):
        return later
    if "perday" in error.search_text:  # Gemini's day, whatever wait it suggests
        return reset_in("resets 12am (America/Los_Angeles)")
    return None if error.retry_after is not None else next(filter(None, candidates), None)


def suggests_wrong_url(error: ServerError) -> bool:
    if error.status in (404, 405, 501):
        return "model" not in error.search_text and "no endpoints" not in error.search_text
    return bool(_WRONG_PATH.search(error.search_text))


def _is_quota_spent(error: ServerError) -> bool:
    if _LASTING_LIMIT.search(error.search_text):
        return True
    if error.retry_after is not None:
        return error.retry_after > _LONGEST_COOLDOWN
    return bool(_LONG_LIMIT.search(error.search_text)) and not _BRIEF_LIMIT.search(error.search_text)
