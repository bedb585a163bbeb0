package io.questdb.kafka.support;

import java.lang.management.ManagementFactory;

/** What a piece of code keeps alive. */
public final class Heap {
  private Heap() {}

  public static long live() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
