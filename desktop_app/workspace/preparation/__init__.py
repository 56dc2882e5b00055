"""What a fresh worktree needs before it can run the project's tests."""

from desktop_app.workspace.preparation.copying import copy_paths
from desktop_app.workspace.preparation.manifests import is_manifest, manifest_digest
from desktop_app.workspace.preparation.proposal import CopyOffer, Proposal, propose

__all__ = ["CopyOffer", "Proposal", "copy_paths", "is_manifest", "manifest_digest", "propose"]
