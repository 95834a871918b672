package org.placewright.model.site;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.workload.SacctEnds;
import org.placewright.model.past.JobReport;

/** Slurm's accounting, through sacct. */
record SlurmHistory(Shell shell) implements JobHistory {

    /** With these states, sacct selects by the time of a job's end. */
    private static final String ENDS = "BF,CA,CD,DL,F,NF,OOM,PR,RQ,TO";

    @Override
    public List<JobReport> ended(long from, long until, List<String> gone) {
        // No job's name can pass for a further field or job, since nobody can foresee the delimiter.
        String delimiter = "|"
                + Long.toUnsignedString(Long.parseUnsignedLong(Shell.nonce(), 16))
                        .substring(10) + "|";
        List<String> command = List.of(
                "env",
                "TZ=UTC",
                "SLURM_TIME_FORMAT=%s",
                "SLURM_BITSTR_LEN=0",
                "sacct",
                "--allusers",
                "--allocations",
                "--duplicates",
                "--parsable2",
                "--noconvert",
                "--delimiter=" + delimiter,
                "--state=" + ENDS,
                "--starttime=" + date(from),
                "--endtime=" + date(until),
                "--format=" + SacctEnds.COLUMNS);
        return SacctEnds.read(new SourceFile(
                Path.of("sacct"),
                shell.run(List.of(new Shell.Step(command, "", false))).get(0)));
    }

    private static String date(long time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(LocalDateTime.ofEpochSecond(time, 0, ZoneOffset.UTC));
    }
}
