package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Packing;
import io.questdb.kafka.value.Rejection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The target of {@code mvn -Pfuzz}. Any bytes must give rows or a rejection, and nothing else.
 *
 * <p>An input's first byte picks the config, and its second a compression or none. The rest are one
 * task's messages, between separators.
 */
public final class Fuzz {
  /** Long enough not to occur by chance in a compressed seed, some of which hold the time. */
  private static final String SEPARATOR = "\u001e".repeat(4);

  private static final Packing[] PACKINGS = Packing.values();

  private Fuzz() {}

  public static void fuzzerInitialize() throws IOException {
    Path corpus = Files.createDirectories(Path.of("corpus"));
    List<byte[]> seeds = seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    for (Offline.Outcome outcome : input.length < 2 ? List.<Offline.Outcome>of() : convert(input)) {
      Rejection rejection = outcome.rejection();
      if (rejection != null && rejection.kind() == Rejection.Cause.INTERNAL_ERROR) {
        throw new AssertionError(rejection.getMessage(), rejection.getCause());
      }
    }
  }

  /** Each config's message, as it is and in each compression. */
  static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (int config = 0; config < FuzzSeeds.ALL.size(); config++) {
      FuzzSeeds.Seed seed = FuzzSeeds.ALL.get(config);
      seeds.add(input(config, PACKINGS.length, seed.message()));
      for (int i = 0; i < PACKINGS.length && takesBytes(seed.config()); i++) {
        seeds.add(input(config, i, PACKINGS[i].pack(seed.message())));
      }
    }
    return seeds;
  }

  static List<Offline.Outcome> convert(byte[] input) {
    Map<String, String> config =
        new HashMap<>(FuzzSeeds.ALL.get(Math.floorMod(input[0], FuzzSeeds.ALL.size())).config());
    boolean takesBytes = takesBytes(config);
    if (takesBytes && input[1] >= 0 && input[1] < PACKINGS.length) {
      config.put("value.compression", PACKINGS[input[1]].option);
    }
    Offline task = new Offline(config);
    return Stream.of(new String(input, 2, input.length - 2, ISO_8859_1).split(SEPARATOR, -1))
        .map(message -> message.getBytes(ISO_8859_1))
        .map(bytes -> task.convert(null, takesBytes ? bytes : new String(bytes, UTF_8)))
        .toList();
  }

  private static boolean takesBytes(Map<String, String> config) {
    return !config.get("value.format").equals("connect");
  }

  private static byte[] input(int config, int packing, byte[] message) {
    return ByteBuffer.allocate(2 + message.length)
        .put((byte) config)
        .put((byte) packing)
        .put(message)
        .array();
  }
}
