"""GitHub, through `gh`."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar
from urllib.parse import urlsplit

from desktop_app.forge.protocol import LOG_LENGTH, Feedback, Forge, Proposal, PullRequest, State

_MEMBERS = ("OWNER", "MEMBER", "COLLABORATOR")
_FAILED = ("FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE")
_JOB = re.compile(r"/actions/runs/\d+/job/(\d+)")
_LOG_PREFIX = re.compile(r"(?m)^[^\t\n]*\t[^\t\n]*\t\ufeff?(\d{4}-\S+Z )?")  # the job, the step and the time
# `gh pr view` has no comments on lines, and the REST API does not say which are resolved.
_THREADS = """query($url: URI!, $endCursor: String) { resource(url: $url) { ... on PullRequest {
  reviewThreads(first: 100, after: $endCursor) { pageInfo { hasNextPage endCursor } nodes {
    isResolved path line originalLine comments(first: 100) { nodes { id body authorAssociation author { login } } }
} } } } }"""


class GitHub(Forge):
    program = "gh"
    variables: ClassVar[Mapping[str, str]] = {
        "GH_PROMPT_DISABLED": "1",
        "GH_NO_UPDATE_NOTIFIER": "1",
        "GH_FORCE_TTY": "",
        "CLICOLOR_FORCE": "0",
    }
    _LOGGED_OUT = ("gh auth login", "HTTP 401")

    def find(self, branch: str) -> list[PullRequest]:
        fields = "url,state,body,isCrossRepository,headRepositoryOwner"
        with self._reading():
            found = self._json("pr", "list", f"--head={branch}", "--state=all", f"--json={fields}")
            return [PullRequest(pr["url"], State(pr["state"].lower()), pr["body"]) for pr in found if self._is_own(pr)]

    def create(self, proposal: Proposal) -> str:
        head = f"{self._owner}:{proposal.branch}" if self.fork else proposal.branch
        options = [f"--head={head}", f"--title={proposal.title}", "--body-file=-"]
        options += [f"--base={proposal.base}"] if proposal.base else []
        options += ["--draft"] if proposal.draft else []
        return self._address_in(self._run("pr", "create", *options, feed=proposal.body))

    def update(self, url: str, body: str, title: str | None, base: str | None) -> None:
        options = [f"--{name}={value}" for name, value in {"title": title, "base": base}.items() if value]
        self._run("pr", "edit", url, "--body-file=-", *options, feed=body)

    def feedback(self, url: str) -> list[Feedback]:
        with self._reading():
            view = self._json("pr", "view", url, "--json=headRefOid,statusCheckRollup,reviews,comments")
            general = [each for each in (*view["reviews"], *view["comments"]) if not each.get("isMinimized")]
            found = [*self._failed_checks(url, view), *(_comment(each, "") for each in general), *self._on_lines(url)]
        return [each for each in found if each.text]

    @property
    def _owner(self) -> str:
        return (self.fork or "").partition("/")[0]

    def _is_own(self, pr: Mapping[str, Any]) -> bool:
        """Tell whether it is from the repository that is pushed to, and not from a stranger's branch of that name."""
        if not self.fork:
            return not pr.get("isCrossRepository")
        return str((pr["headRepositoryOwner"] or {}).get("login")).lower() == self._owner.lower()

    def _failed_checks(self, url: str, view: Mapping[str, Any]) -> Iterator[Feedback]:
        repository = url.partition("://")[2].rpartition("/pull/")[0]
        for check in view["statusCheckRollup"] or ():
            if (check.get("conclusion") or check.get("state")) not in _FAILED:
                continue
            name = check.get("name") or check["context"]
            link = check.get("detailsUrl") or check.get("targetUrl") or ""
            log = ""
            if job := _JOB.search(link):
                log = self._attempt("run", "view", f"--job={job[1]}", "--log-failed", f"--repo={repository}").output
            text = _LOG_PREFIX.sub("", log)[-LOG_LENGTH:].strip() or f"Its log could not be read. {link}".strip()
            yield Feedback(f"check {view['headRefOid']} {name} {link}", f"The check {name} failed", text)

    def _on_lines(self, url: str) -> Iterator[Feedback]:
        fields = (f"--raw-field=query={_THREADS}", f"--raw-field=url={url}")
        each_thread = "--jq=.data.resource.reviewThreads.nodes[]"
        lines = self._run("api", "graphql", f"--hostname={urlsplit(url).hostname}", "--paginate", *fields, each_thread)
        for thread in map(json.loads, filter(None, lines.split("\n"))):
            line = thread["line"] or thread["originalLine"]
            place = f" on {thread['path']}" + (f":{line}" if line else "")
            if not thread["isResolved"]:
                yield from (_comment(comment, place) for comment in thread["comments"]["nodes"])


def _comment(comment: Mapping[str, Any], place: str) -> Feedback:
    author = (comment["author"] or {}).get("login") or "Someone"
    is_member = comment["authorAssociation"] in _MEMBERS
    return Feedback(f"comment {comment['id']}", f"{author} wrote{place}", comment["body"].strip(), not is_member)
