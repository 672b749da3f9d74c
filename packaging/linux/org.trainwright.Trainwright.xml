<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-trainwright-job">
    <comment>Trainwright job</comment>
    <sub-class-of type="application/x-yaml"/>
    <icon name="org.trainwright.Trainwright"/>
    <glob pattern="*.trainwright.yaml" weight="60"/>
  </mime-type>
</mime-info>
