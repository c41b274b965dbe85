<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ladder</groupId>
    <artifactId>ladder-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ladder-contract-tests</artifactId>
  <description>One test suite for every back end</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-cuda</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ladder</groupId>
      <artifactId>ladder-rocm</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ludovic.netlib</groupId>
      <artifactId>blas</artifactId>
      <version>3.0.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ludovic.netlib</groupId>
      <artifactId>lapack</artifactId>
      <version>3.0.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <!-- Compiling took half of this run's time, mostly for kernels whose tests had ended by then. The runs
                   below have the compiler as it comes. -->
              <argLine>${test.jvm.flags} -Xms2g -Xmn512m -XX:LoopUnrollLimit=0 -XX:LoopOptsCount=5
                -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000
                -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000</argLine>
              <excludedGroups>allocation</excludedGroups>
              <forkCount>2</forkCount>
            </configuration>
          </execution>
          <!-- The run above has the widest vectors of the machine. These force narrower ones. -->
          <execution>
            <id>128-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm.flags} -XX:MaxVectorSize=16 -Dladder.forcedBits=128 -Dladder.targets=VECTOR</argLine>
              <groups>widths &amp; !allocation</groups>
              <reportNameSuffix>128-bit</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>256-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm.flags} -XX:MaxVectorSize=32 -Dladder.forcedBits=256 -Dladder.targets=VECTOR</argLine>
              <groups>widths &amp; !allocation</groups>
              <reportNameSuffix>256-bit</reportNameSuffix>
            </configuration>
          </execution>
          <!-- What the JIT compiler makes of a kernel depends on all that ran before, so each gets a new JVM. -->
          <execution>
            <id>allocation</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>ApplyRotationTest</include>
                <include>MemoryUseTest</include>
                <include>BlockMemoryTest</include>
                <include>SparseResourcesTest</include>
              </includes>
              <argLine>${test.jvm.flags} -Xbatch -XX:CompileCommand=quiet
                -XX:CompileCommand=CompileThresholdScaling,dev.ladder.internal.*::*,0.1</argLine>
              <groups>allocation</groups>
              <forkCount>2</forkCount>
              <reuseForks>false</reuseForks>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The top floor's own classes, for ArchitectureTest. -Dquick does without building them. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.ladder</groupId>
          <artifactId>ladder-cli</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.ladder</groupId>
          <artifactId>ladder-powsybl</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.ladder</groupId>
          <artifactId>ladder-ejml</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.ladder</groupId>
          <artifactId>ladder-spark</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.ladder</groupId>
          <artifactId>ladder-examples</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.ladder</groupId>
          <artifactId>ladder-benchmarks</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
