<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ladder</groupId>
    <artifactId>ladder-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ladder-core</artifactId>
  <description>The public API and the CPU back end</description>

  <dependencies>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
      <version>2.0.1</version>
    </dependency>
  </dependencies>
</project>
