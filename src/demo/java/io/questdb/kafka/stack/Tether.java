package io.questdb.kafka.stack;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Runs a main class until standard input closes, so that no server outlives its parent. */
public final class Tether {
  private Tether() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Thread watch = new Thread(Tether::haltWithParent, "tether");
    watch.setDaemon(true);
    watch.start();
    Class.forName(args[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
  }

  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println("The parent's pipe broke: " + e);
    }
    Runtime.getRuntime().halt(1);
  }
}
