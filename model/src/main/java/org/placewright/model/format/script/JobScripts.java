package org.placewright.model.format.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.slurm.SlurmSite;

/** Reads a job from a script's header, or from options as they are typed for sbatch or qsub. Nothing in it is run. */
public final class JobScripts {
    private static final Pattern SBATCH = Pattern.compile("(?m)^[ \\t]*#SBATCH\\b");
    private static final Pattern PBS = Pattern.compile("(?m)^[ \\t]*#PBS\\b");
    private static final Pattern COMMAND = Pattern.compile("(?s)\\s*(sbatch|salloc|srun|qsub)\\b(.*)");

    private static final String IGNORE_PBS = "--ignore-pbs";

    private final Cluster cluster;
    private final String user;
    private final Optional<PbsSite> server;

    public JobScripts(Cluster cluster, String user) {
        this.cluster = cluster;
        this.user = user;
        server = PbsSite.of(cluster);
    }

    /** One line's worth of options. */
    record Line(List<String> words, Place place) {}

    /** A script, a submit file, or a command line that starts with sbatch or qsub. */
    public Submission read(SourceFile text) {
        Matcher command = COMMAND.matcher(text.text());
        if (command.matches() && isCommand(text.text())) {
            return read(
                    Optional.empty(),
                    command.group(1).equals("qsub") ? Submission.Syntax.PBS : Submission.Syntax.SLURM,
                    command.group(2).replace("\\\n", " "));
        }
        if (text.text().isBlank()) {
            throw text.place(0).error("the script is empty");
        }
        if (SubmitFile.isOne(text) && !text.shows(SBATCH) && !text.shows(PBS)) {
            return new SubmitFile(text, cluster, user).read();
        }
        return read(
                Optional.of(text),
                text.shows(PBS) && !text.shows(SBATCH) ? Submission.Syntax.PBS : Submission.Syntax.SLURM,
                "");
    }

    /** Whether it is one command line that starts with sbatch or qsub, and no script. */
    private static boolean isCommand(String text) {
        return COMMAND.matcher(text).matches()
                && text.strip().replaceAll("\\\\\\R", " ").lines().count() == 1;
    }

    /** The options override the script's, as on the scheduler's own command line. */
    public Submission read(Optional<SourceFile> script, Submission.Syntax syntax, String options) {
        boolean slurm = syntax == Submission.Syntax.SLURM;
        List<String> warnings = new ArrayList<>();
        List<Line> lines = new ArrayList<>();
        script.ifPresent(file -> {
            lines.addAll(header(file, slurm ? "#SBATCH" : "#PBS", warnings));
            if (slurm
                    && file.shows(PBS)
                    && !options.contains(IGNORE_PBS)
                    && lines.stream().noneMatch(line -> line.words().contains(IGNORE_PBS))) {
                lines.addAll(
                        0,
                        header(file, "#PBS", new ArrayList<>()).stream()
                                .map(PbsLinesForSbatch::translate)
                                .toList());
                warnings.add(file.place(0) + ": sbatch obeys its #PBS lines too, unless it is given " + IGNORE_PBS);
            } else if (file.shows(slurm ? PBS : SBATCH)) {
                warnings.add(file.place(0) + ": its " + (slurm ? "#PBS" : "#SBATCH") + " lines are ignored");
            } else if (lines.isEmpty() && options.isBlank()) {
                warnings.add(file.place(0) + ": it has no #SBATCH or #PBS line at its top, so it asks for one core");
            }
        });
        Place typed = new Place("the options", 0);
        List<String> words = typed.locate(() -> ShellWords.of(options));
        lines.add(new Line(words, typed));
        String name =
                script.map(file -> String.valueOf(file.path().getFileName())).orElse("");
        return slurm
                ? Sbatch.submission(
                        SbatchOptions.parse(lines, SlurmSite.isOne(cluster), warnings), cluster, warnings, name, user)
                : new Qsub(cluster, server, lines, warnings).submission(name, user);
    }

    /**
     * Why sbatch would refuse a script for its form, whatever it asks for.
     *
     * @param saved its text with the line ends that it was saved with
     */
    public static Optional<String> faultOfForm(String saved) {
        // Directives alone, or one sbatch command, are options without a script.
        if (isCommand(saved)
                || (!saved.startsWith("#!")
                        && saved.lines()
                                .allMatch(line -> line.isBlank() || line.strip().startsWith("#")))) {
            return Optional.empty();
        }
        if (!saved.startsWith("#!")) {
            return Optional.of("sbatch takes only a script whose first line starts with #!, such as #!/bin/sh");
        }
        return Optional.of("sbatch refuses a script with DOS line ends; save it with Unix ones, or run dos2unix on it")
                .filter(any -> saved.contains("\r\n"));
    }

    /** The same for the scheduler that a script was read for. */
    public static Optional<String> faultOfForm(String saved, Submission.Syntax syntax) {
        return switch (syntax) {
            case SLURM -> faultOfForm(saved);
            case PBS ->
                Optional.of(
                                "a script with DOS line ends does not run under PBS or Torque; save it with Unix ones, or run dos2unix on it")
                        .filter(any -> saved.startsWith("#!") && saved.contains("\r\n"));
            case FORM, HTCONDOR -> Optional.empty();
        };
    }

    /** The long names, without their dashes, of the options that sbatch would find in the script or be given. */
    public static Set<String> sbatchOptionsIn(SourceFile script, String options) {
        List<String> ignoredWarnings = new ArrayList<>();
        List<Line> lines = new ArrayList<>(header(script, "#SBATCH", ignoredWarnings));
        lines.add(new Line(ShellWords.of(options), new Place("the options", 0)));
        return SbatchOptions.parse(lines, true, ignoredWarnings).get(0).given().keySet();
    }

    /** Both schedulers stop reading at the first command. Slurm also passes over a directive that is indented. */
    private static List<Line> header(SourceFile file, String prefix, List<String> warnings) {
        List<Line> found = new ArrayList<>();
        List<String> lines = file.lines();
        boolean ended = false;
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            Place place = file.place(at + 1);
            if (!line.startsWith(prefix)
                    || (line.length() > prefix.length() && !Character.isWhitespace(line.charAt(prefix.length())))) {
                ended |= !line.isEmpty()
                        && !line.startsWith("#")
                        && !(at == 0 && (line.equals(":") || line.startsWith("```")));
            } else if (ended) {
                warnings.add(place + ": this directive comes after the first command, so the scheduler ignores it");
            } else if (prefix.equals("#SBATCH") && !lines.get(at).startsWith(prefix)) {
                warnings.add(place + ": this directive is indented, so Slurm ignores it");
            } else {
                StringBuilder joined = new StringBuilder(line);
                while (joined.charAt(joined.length() - 1) == '\\' && at + 1 < lines.size()) {
                    joined.deleteCharAt(joined.length() - 1)
                            .append(lines.get(++at).strip().replaceFirst("^" + prefix, " "));
                }
                String options = joined.substring(prefix.length());
                found.add(new Line(
                        place.locate(() ->
                                prefix.equals("#SBATCH") ? ShellWords.ofDirective(options) : ShellWords.of(options)),
                        place));
            }
        }
        return found;
    }
}
