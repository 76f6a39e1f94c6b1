<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fracstudio-project">
    <comment>FracStudio project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="fracstudio"/>
    <glob pattern="*.frac"/>
  </mime-type>
</mime-info>
