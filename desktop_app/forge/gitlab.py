"""GitLab, through `glab`."""

import functools
import json
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar
from urllib.parse import quote, urlsplit

from desktop_app.forge.protocol import LOG_LENGTH, Feedback, Forge, Proposal, PullRequest, State

_STATES = {"opened": State.OPEN, "locked": State.OPEN, "closed": State.CLOSED, "merged": State.MERGED}
_PAGE = 100


class GitLab(Forge):
    program = "glab"
    variables: ClassVar[Mapping[str, str]] = {"GLAB_CHECK_UPDATE": "false"}
    _LOGGED_OUT = ("glab auth login", "401 Unauthorized")

    def find(self, branch: str) -> list[PullRequest]:
        with self._reading():
            found = self._json("mr", "list", f"--source-branch={branch}", "--all", "--output=json")
            return [
                PullRequest(mr["web_url"], _STATES[mr["state"]], mr["description"] or "")
                for mr in found
                if mr["source_project_id"] == self._source_id(mr)
            ]

    def create(self, proposal: Proposal) -> str:
        options = [f"--source-branch={proposal.branch}", f"--title={proposal.title}", f"--description={proposal.body}"]
        options += [f"--target-branch={proposal.base}"] if proposal.base else []
        options += [f"--head={self.fork}"] if self.fork else []
        options += ["--draft"] if proposal.draft else []
        return self._address_in(self._run("mr", "create", *options, "--yes"))

    def update(self, url: str, body: str, title: str | None, base: str | None) -> None:
        project, _, number = url.rpartition("/-/merge_requests/")
        values = {"description": body, "title": title, "target-branch": base}
        options = [f"--{name}={value}" for name, value in values.items() if value]
        self._run("mr", "update", number, f"--repo={project}", *options, "--yes")

    def feedback(self, url: str) -> list[Feedback]:
        project, _, number = url.rpartition("/-/merge_requests/")
        with self._reading():
            mr = self._json("mr", "view", number, f"--repo={project}", "--output=json")
            return [*self._failed_jobs(url, mr.get("head_pipeline")), *self._notes(url, mr)]

    def _source_id(self, mr: Mapping[str, Any]) -> object:
        """Give the ID of the project that is pushed to, since a stranger's fork may have a branch of the same name."""
        if not self.fork:
            return mr["target_project_id"]
        return self._json(*_api(mr["web_url"], f"projects/{quote(self.fork, safe='')}"))["id"]

    def _failed_jobs(self, url: str, pipeline: Mapping[str, Any] | None) -> Iterator[Feedback]:
        if not pipeline:
            return
        project = f"projects/{pipeline['project_id']}"
        for job in self._pages(url, f"{project}/pipelines/{pipeline['id']}/jobs"):
            if job["status"] == "failed" and not job["allow_failure"]:
                trace = self._attempt(*_api(url, f"{project}/jobs/{job['id']}/trace"))
                log = "" if trace.status else trace.output[-LOG_LENGTH:].strip()
                text = log or f"Its log could not be read. {job['web_url']}"
                yield Feedback(f"check {job['id']}", f"The check {job['name']} failed", text)

    def _notes(self, url: str, mr: Mapping[str, Any]) -> Iterator[Feedback]:
        project = f"projects/{mr['target_project_id']}"

        @functools.cache
        def is_member(user_id: int) -> bool:
            return not self._attempt(*_api(url, f"{project}/members/all/{user_id}")).status

        for discussion in self._pages(url, f"{project}/merge_requests/{mr['iid']}/discussions"):
            for note in discussion["notes"]:
                if note["system"] or note.get("resolved"):
                    continue
                position = note.get("position") or {}
                line = position.get("new_line") or position.get("old_line")
                place = f" on {position['new_path']}" + (f":{line}" if line else "") if position else ""
                heading = f"{note['author']['username']} wrote{place}"
                yield Feedback(
                    f"comment {note['id']}", heading, note["body"].strip(), not is_member(note["author"]["id"])
                )

    def _pages(self, url: str, path: str) -> Iterator[Any]:
        """Yield every item. How `--paginate` joins its pages depends on the version."""
        page = 1
        while items := json.loads(self._run(*_api(url, f"{path}?per_page={_PAGE}&page={page}"))):
            yield from items
            if len(items) < _PAGE:
                return
            page += 1


def _api(url: str, path: str) -> tuple[str, ...]:
    return "api", path, f"--hostname={urlsplit(url).hostname}"
