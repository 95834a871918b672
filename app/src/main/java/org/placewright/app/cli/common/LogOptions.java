package org.placewright.app.cli.common;

import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.replay.RunLog;
import org.placewright.model.replay.Trace;
import org.placewright.model.workspace.Sample;
import picocli.CommandLine.Option;

/** How a job log is read. */
public final class LogOptions {
    @Option(
            names = "--format",
            paramLabel = "COLUMNS",
            description = "For output of sacct without a heading: the --format that made it.")
    String format = "";

    public SacctFormat format() {
        return SacctFormat.parse(format);
    }

    public Trace read(String reference) {
        return Sample.workloadAt(reference, format());
    }

    public RunLog readRuns(String reference) {
        return Sample.runsAt(reference, format());
    }
}
