<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.trainwright.Trainwright</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <name>Trainwright</name>
  <summary>Set up cloud training jobs right the first time</summary>
  <description>
    <p>
      Trainwright walks you through a machine learning job for Vertex AI, AI Platform Training or TI-ONE. It checks each choice,
      offers the fix and shows the cost. Then it exports the job or submits it, and explains what went wrong if it fails.
    </p>
  </description>
  <launchable type="desktop-id">org.trainwright.Trainwright.desktop</launchable>
  <provides>
    <binary>trainwright</binary>
    <binary>trainwright-cli</binary>
    <mediatype>application/x-trainwright-job</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
