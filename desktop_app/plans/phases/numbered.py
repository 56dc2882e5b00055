"""Plans with a numbered heading for each step, and nothing that marks steps more plainly."""

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.phases.structure import Section, Structure
from desktop_app.plans.phases.topics import DESCRIPTIONS, Topic, is_chapter
from desktop_app.plans.syntax.labels import Kind


def read(structure: Structure) -> Draft | None:
    numbered = [each for each in structure.sections if each.kind is Kind.NUMBER and not each.is_aside]
    counts = {int(each.key[1]) for each in numbered if each.key[1].isdigit()}

    def is_in_sequence(section: Section) -> bool:  # unlike `3 ways to cache`
        id = section.key[1]
        is_sure = not id.isdigit() or (section.entry is not None and section.entry.label.punctuated)
        return is_sure or (len(id) < 4 and bool({int(id) - 1, int(id) + 1} & counts))

    # Where `Next steps` is a numbered chapter, the other numbers are chapters too.
    if any(each.topic is Topic.NEXT and " " in each.title for each in numbered):
        return None
    sections = [each for each in numbered if is_in_sequence(each) and each.parent and _may_hold_work(each.parent)]
    warnings = _set_aside_background(sections)
    entries = [each.entry for each in sections if each.entry and not each.entry.aside]
    draft = build_draft("numbered-headings", structure.page, entries)
    if draft:
        draft.warnings += warnings
    return draft


def _may_hold_work(section: Section) -> bool:
    return section.kind is Kind.NUMBER or section.context not in (Topic.GUIDE, Topic.FINISHED)


def _set_aside_background(sections: list[Section]) -> list[str]:
    """Exclude chapters such as `Overview`. Return a warning for each, since writing one can be work too."""
    outer = [each for each in sections if each.parent and each.parent.kind is not Kind.NUMBER]
    is_essay = 2 * sum(each.topic in DESCRIPTIONS for each in outer) >= len(outer) > 2
    background: set[Section | None] = set()
    warnings = []
    for section in sections:
        assert section.entry
        describes = is_chapter(section.title) or (is_essay and section.topic in DESCRIPTIONS)
        if section.parent in background:
            background.add(section)
        elif describes and not section.entry.label.box:
            background.add(section)
            warnings.append(
                f'"{section.title}" at line {section.line + 1} is read as background. '
                "Put [ ] before it to make it a step."
            )
        section.entry.aside = section in background
    return warnings
