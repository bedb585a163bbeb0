package io.questdb.kafka;

import java.util.ResourceBundle;

/** The plugin's version, which the build writes into a resource. */
final class Version {
  static final String NUMBER =
      ResourceBundle.getBundle("io.questdb.kafka.plugin").getString("version");

  private Version() {}
}
