<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ladder</groupId>
    <artifactId>ladder-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ladder-powsybl</artifactId>
  <description>A matrix factory for the PowSyBl power-flow engine</description>

  <properties>
    <javadoc.classPath>true</javadoc.classPath>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.powsybl</groupId>
      <artifactId>powsybl-math</artifactId>
      <version>${powsybl.version}</version>
    </dependency>
    <dependency>
      <groupId>com.powsybl</groupId>
      <artifactId>powsybl-open-loadflow</artifactId>
      <version>${open-loadflow.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.powsybl</groupId>
      <artifactId>powsybl-iidm-impl</artifactId>
      <version>${powsybl.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.powsybl</groupId>
      <artifactId>powsybl-ieee-cdf-converter</artifactId>
      <version>${powsybl.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.ladder.powsybl</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
