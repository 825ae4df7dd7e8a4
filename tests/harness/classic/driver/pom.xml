<?xml version="1.0" encoding="UTF-8"?>
<!-- The genuine classic engine, which the tests compare ours with. Nothing is built from this. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>tankard</groupId>
  <artifactId>classic-oracle</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <!-- These bring in the api, core and host modules of the same release. -->
    <dependency>
      <groupId>net.sf.robocode</groupId>
      <artifactId>robocode.battle</artifactId>
      <version>1.9.4.7</version>
    </dependency>
    <dependency>
      <groupId>net.sf.robocode</groupId>
      <artifactId>robocode.repository</artifactId>
      <version>1.9.4.7</version>
    </dependency>
  </dependencies>
</project>
