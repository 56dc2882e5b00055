"""What a fresh worktree needs before it can run the project's tests."""

from desktop_app.workspace.project.copying import copy_paths
from desktop_app.workspace.project.manifests import is_manifest, manifest_digest
from desktop_app.workspace.project.proposal import CopyOffer, Proposal, propose

__all__ = ["CopyOffer", "Proposal", "copy_paths", "is_manifest", "manifest_digest", "propose"]
