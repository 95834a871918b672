<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.placewright</groupId>
    <artifactId>placewright-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>placewright-model</artifactId>
  <name>Placewright model</name>

  <dependencies>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.5.3</version>
    </dependency>
    <dependency>
      <groupId>org.roaringbitmap</groupId>
      <artifactId>RoaringBitmap</artifactId>
      <version>1.6.30</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.1.0</version>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>1.5.6</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../resources</directory>
        <targetPath>org/placewright</targetPath>
        <includes>
          <include>migrations/**</include>
          <include>schema/**</include>
        </includes>
      </resource>
      <resource>
        <directory>../sample-clusters</directory>
        <targetPath>org/placewright/samples</targetPath>
        <includes>
          <include>*/cluster.yaml</include>
          <include>*/workload.swf</include>
        </includes>
      </resource>
    </resources>
  </build>

  <profiles>
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>600</fuzz.seconds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.5.0</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <workingDirectory>${project.build.directory}/fuzz</workingDirectory>
            </configuration>
            <executions>
              <execution>
                <id>seed</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-cp %classpath org.placewright.model.fuzz.Fuzz corpus</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>fuzz</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <!-- A job's requirements may hold a regular expression, so that is no injection. The other hook only costs time. -->
                  <commandlineArgs>
                    -Xmx256m -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -cp %classpath
                    com.code_intelligence.jazzer.Jazzer --target_class=org.placewright.model.fuzz.Fuzz
                    --instrumentation_includes=org.placewright.model.** --custom_hook_includes=org.placewright.model.**
                    --disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection${path.separator}com.code_intelligence.jazzer.sanitizers.RegexRoadblocks
                    -timeout=30 -max_len=4096 -max_total_time=${fuzz.seconds} corpus
                  </commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
