package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.repair.Repair;
import io.questdb.kafka.text.Text;
import java.io.IOException;

/** Verifies, repairs and verifies again, until nothing is left that it may write. */
public final class Verifier {
  private Verifier() {}

  /** The name is the connector's as the user gave it, for the advice. */
  public static VerifyReport run(Deployment deployment, VerifyOptions options, String name)
      throws IOException {

    boolean showsValues =
        (options.showValues || deployment.terminal().interactive)
            && deployment.connector().config().fields().excluded().isEmpty();
    try (Repair repair = new Repair(deployment, options.replacing, showsValues)) {
      boolean readsOlderRecords = false;
      while (true) {
        try (Verification pass = new Verification(deployment, options, showsValues)) {
          pass.run(readsOlderRecords);
          if (!readsOlderRecords && pass.olderRecordsMayExplainMore()) {
            readsOlderRecords = true;
            continue;
          }
          boolean mayWrite = options.repair && (options.replacing.yes || pass.suspects.isEmpty());
          if (!mayWrite || !repair.run(pass.comparison, pass.plan)) {
            return new VerifyReport(pass, repair, options, Text.shellWord(name));
          }
        }
      }
    }
  }
}
