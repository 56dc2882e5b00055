<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.retinue.Retinue</id>
  <name>Retinue</name>
  <summary>Run a plan's steps on LLM subagents</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Retinue authors</developer_name>
  <description>
    <p>
      Drop a plan file on the window. Retinue runs its steps on a bounded set of LLM subagents, each in its own git
      worktree and sandbox, and ends with one branch to review.
    </p>
    <p>Stop it at any moment: nothing is lost, and nothing is done twice.</p>
  </description>
  <launchable type="desktop-id">retinue.desktop</launchable>
  <provides>
    <binary>retinue</binary>
    <mediatype>text/markdown</mediatype>
    <mediatype>application/json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
