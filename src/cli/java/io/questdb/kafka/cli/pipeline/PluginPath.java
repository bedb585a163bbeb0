package io.questdb.kafka.cli.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that says where a config's converters and transforms are. */
public final class PluginPath {
  @Option(
      names = "--plugin-path",
      paramLabel = "FOLDER",
      split = ",",
      description = "Where further converters and transforms are.")
  List<Path> folders = new ArrayList<>();

  public ConversionChain chain(Map<String, String> options) throws IOException {
    return new ConversionChain(options, new Plugins(folders));
  }
}
