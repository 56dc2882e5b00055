import pytest

from desktop_app.workspace.git import FileChange, GitError, Merged


def test_a_fast_forward_makes_no_commit(repository, base, change):
    later = change(base, {"n": "n"})
    assert repository.merge(base, later, "Merge") == repository.merge(later, base, "Merge") == Merged(later)
    assert repository.merge(base, later, "Merge", base=base) == Merged(later)


def test_a_clean_merge_and_its_squash(project, repository, base, change):
    ours, theirs = change(base, {"ours": "o"}), change(base, {"theirs": "t"})
    merged = repository.merge(ours, theirs, "Merge")
    assert not merged.conflicts and project.parents(merged.commit) == [ours, theirs]
    assert repository.merge_base(ours, theirs) == base
    squashed = repository.squash(merged.commit, ours, "-m Schritt ü\n\nWhy")
    assert project.parents(squashed) == [ours] and {"ours", "theirs"} < project.names_in(squashed)
    assert project.git("show", "--no-patch", "--format=%B", squashed) == "-m Schritt ü\n\nWhy\n"
    assert repository.squash(merged.commit, squashed, "Again") == squashed
    assert project.git("status", "--short") == ""


def test_every_kind_of_conflict_is_listed_and_both_sides_stay_in_history(project, repository, base, change):
    lines, odd = project.files()["lines.txt"], "-[ö] *\n.txt"
    start = change(base, {"picture": b"\0start", odd: "start\n"})
    ours = change(
        start, {odd: "ours\n", "picture": b"\0ours", "a.txt": None, "lines.txt": None, "left": lines, "x": "f"}
    )
    theirs = change(
        start,
        {odd: "theirs\n", "picture": b"\0theirs", "a.txt": "kept\n", "lines.txt": None, "right": lines, "x/y": "d"},
    )
    merged = repository.merge(ours, theirs, "Merge")
    assert {odd, "picture", "a.txt", "left", "right", "x~ours"} <= set(merged.conflicts)
    assert project.parents(merged.commit) == [ours, theirs]
    assert project.content(merged.commit, odd) == "<<<<<<< ours\nours\n=======\ntheirs\n>>>>>>> theirs\n"
    assert [name for name in project.names_in(merged.commit) if "~" in name] == ["x~ours"]
    assert project.content(merged.commit, "a.txt") == "kept\n"
    assert repository.with_markers(merged.commit, merged.conflicts) == [odd]
    assert repository.with_markers(change(merged.commit, {odd: "Title\n=======\n"}), merged.conflicts) == []


def test_markers_count_when_half_removed_but_not_when_they_were_there_before(repository, base, change):
    start = change(base, {"guide": "<<<<<<< HEAD\n"})
    later = change(start, {"guide": "<<<<<<< HEAD\nmore\n", "half": "text\r\n>>>>>>> theirs\r\n"})
    assert repository.with_markers(later, ["guide", "half", "missing"]) == ["guide", "half"]
    assert repository.with_markers(later, ["guide", "half"], before=start) == ["half"]
    assert repository.with_markers(later, []) == repository.with_markers(later, ["*"]) == []


def test_a_given_base_replaces_that_of_history(project, repository, base, change):
    applied = change(base, {"a.txt": "applied\n"})
    branch = change(applied, {"a.txt": "applied, then more\n"})
    users = change(base, {"a.txt": "applied\n", "theirs": "t"})
    assert repository.merge(branch, users, "Merge").conflicts == ("a.txt",)
    merged = repository.merge(branch, users, "Merge", base=applied)
    assert not merged.conflicts and project.parents(merged.commit) == [branch, users]
    assert project.content(merged.commit, "a.txt") == "applied, then more\n"


def test_unrelated_histories_merge(repository, base):
    alone = repository.snapshot("Alone", []).tracked
    assert repository.merge_base(base, alone) is None
    assert not repository.merge(base, alone, "Merge").conflicts


def test_an_unknown_commit_is_a_sentence(repository, base):
    for name in ("--output=x", "f" * 40):
        with pytest.raises(GitError):
            repository.diff(base, name)
        with pytest.raises(GitError):
            repository.merge(base, name, "Merge")


def test_changes_and_their_diffs(project, repository, base, change):
    lines = project.files()["lines.txt"]
    files = {"a.txt": "1\n2\n", "src/b.txt": None, "lines.txt": None, "möved\t.txt": lines + "more\n", "*": b"\0"}
    new = change(base, files)
    assert repository.changes(base, new) == [
        FileChange("*", None, "added", 0, 0, True),
        FileChange("a.txt", None, "modified", 2, 1, False),
        FileChange("möved\t.txt", "lines.txt", "renamed", 1, 0, False),
        FileChange("src/b.txt", None, "deleted", 0, 1, False),
    ]
    assert "-one\n+1\n+2\n" in repository.diff(base, new)
    assert repository.diff(base, new, "*").count("diff --git") == 1
    assert "rename from lines.txt" in repository.diff(base, new, "möved\t.txt")
    assert repository.changes(new, new) == [] and repository.diff(new, new) == ""


def test_a_long_diff_is_cut_and_a_huge_file_is_not_compared(project, repository, base, change):
    new = change(base, {"long": "ü line\n" * 50_000, "huge": "text\n" * 4_000_000, "latin": b"caf\xe9\n"})
    cut = repository.diff(base, new, limit=1000)
    assert len(cut) < 1100 and "+ü line\n[The diff is cut" in cut
    assert [file.binary for file in repository.changes(base, new)] == [True, False, False]
    assert repository.apply(base, new).files == ("huge", "latin", "long")
    assert (project.path / "huge").stat().st_size == 20_000_000


def test_who_wrote_what(project, repository, base, change):
    project.git("config", "blame.ignoreRevsFile", "missing-file")
    lines = project.files()["lines.txt"]
    first = change(base, {"lines.txt": lines.replace("line 2", "first"), ":[ö]*": "x\n"})
    second = change(first, {"lines.txt": "second\n" + lines.replace("line 2", "first"), "a.txt": None})
    assert repository.blame(base, second, "lines.txt") == {1: second, 3: first}
    assert repository.blame(base, second, ":[ö]*") == {1: first}
    assert repository.blame(base, second, "a.txt") == repository.blame(base, base, "a.txt") == {}
    expected = {"lines.txt": [first, second], ":[ö]*": [first], "a.txt": [second]}
    assert repository.commits_by_file(base, second) == expected
    assert repository.commits_by_file(base, base) == {}
