package io.questdb.kafka.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Medians, as a table and a chart. Ratios are against the first series. */
record Results(String load, String tasks, List<Series> all) {
  /** CPU is in seconds per million rows. */
  record Sample(double rowsPerSecond, double workerCpu, double questdbCpu) {
    @Override
    public String toString() {
      return format(
          "%,.0f rows/s, CPU s per million: worker %.2f, QuestDB %.2f",
          rowsPerSecond, workerCpu, questdbCpu);
    }
  }

  record Series(String label, List<Sample> samples) {
    double median(ToDoubleFunction<Sample> figure) {
      double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
      return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    double rate() {
      return median(Sample::rowsPerSecond);
    }
  }

  static String table(List<Results> comparisons) {
    return """
    | Load | Tasks | Contender | Rows/s | Ratio | Worker CPU s per million | QuestDB CPU s per million |
    |---|--:|---|--:|--:|--:|--:|
    """
        + comparisons.stream().map(Results::rows).collect(Collectors.joining());
  }

  String rows() {
    StringBuilder table = new StringBuilder();
    for (Series series : all) {
      table.append(
          format(
              "| %s | %s | %s | %,.0f | %.2f | %.2f | %.2f |\n",
              load,
              tasks,
              series.label,
              series.rate(),
              series.rate() / all.get(0).rate(),
              series.median(Sample::workerCpu),
              series.median(Sample::questdbCpu)));
    }
    return table.toString();
  }

  String chart() {
    double top = all.stream().mapToDouble(Series::rate).max().orElseThrow();
    StringBuilder svg =
        new StringBuilder(
            format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='%d'"
                    + " font-family='sans-serif' font-size='14'>\n"
                    + "<rect width='100%%' height='100%%' fill='white'/>\n",
                16 + 52 * all.size()));
    for (int i = 0; i < all.size(); i++) {
      Series series = all.get(i);
      double width = 480 * series.rate() / top;
      int y = 26 + 52 * i;
      svg.append(
          format(
              "<text x='12' y='%d'>%s</text>\n",
              y, series.label.replace("&", "&amp;").replace("<", "&lt;")));
      svg.append(
          format("<rect x='12' y='%d' width='%.0f' height='22' fill='#2f6fb0'/>\n", y + 6, width));
      svg.append(
          format("<text x='%.0f' y='%d'>%,.0f rows/s</text>\n", width + 20, y + 22, series.rate()));
    }
    return svg + "</svg>\n";
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
