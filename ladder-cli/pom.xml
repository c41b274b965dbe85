<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ladder</groupId>
    <artifactId>ladder-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ladder-cli</artifactId>
  <description>The command line</description>

  <dependencies>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-cuda</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-rocm</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
      <version>2.22.4</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
