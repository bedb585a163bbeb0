package io.questdb.kafka.support;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** The metrics of task 0 of a connector in this JVM. */
public final class Jmx {
  private Jmx() {}

  public static double metric(String connector, String name) throws JMException {
    return (Double)
        ManagementFactory.getPlatformMBeanServer().getAttribute(bean("task", connector, ""), name);
  }

  /** Zero if there is no such metric. */
  public static double metric(String group, String connector, String tag, String name)
      throws JMException {
    ObjectName bean = bean(group, connector, "," + tag);
    return exists(bean)
        ? (Double) ManagementFactory.getPlatformMBeanServer().getAttribute(bean, name)
        : 0;
  }

  public static boolean hasTask(String connector) throws JMException {
    return exists(bean("task", connector, ""));
  }

  private static boolean exists(ObjectName bean) {
    return ManagementFactory.getPlatformMBeanServer().isRegistered(bean);
  }

  private static ObjectName bean(String group, String connector, String more) throws JMException {
    return new ObjectName(
        "io.questdb.kafka:type=" + group + "-metrics,connector=" + connector + ",task=0" + more);
  }
}
