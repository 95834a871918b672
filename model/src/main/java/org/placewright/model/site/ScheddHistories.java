package org.placewright.model.site;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.htcondor.CondorHistory;
import org.placewright.model.format.htcondor.Schedds;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.past.JobReport;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The histories of the local schedd, and of every other that has jobs or has just had some. */
record ScheddHistories(Shell shell, Reading reading) implements JobHistory {

    @Override
    public List<JobReport> ended(long from, long until, List<String> gone) {
        Schedds schedds = reading.output().schedds();
        Stream<List<String>> others = Stream.concat(reading.jobs().stream().map(Job::externalId), gone.stream())
                .filter(id -> id.contains("@") && !schedds.isSilentOn(id))
                .map(schedds::of)
                .distinct()
                .map(name -> List.of("-name", name));
        List<Shell.Answer> answers = shell.attempt(Stream.concat(Stream.of(List.<String>of()), others)
                .map(schedd -> new Shell.Step(command(schedd, from, until), "", true))
                .toList());
        if (answers.stream().noneMatch(Shell.Answer::succeeded)) {
            throw new Refusal(Words.some(answers.get(0).complaints().toList(), 2));
        }
        return answers.stream()
                .filter(Shell.Answer::succeeded)
                .flatMap(answer -> CondorHistory.read(new SourceFile(Path.of("condor_history"), answer.out())).stream())
                .map(report -> report.withId(schedds.shown(report.identity().id())))
                .toList();
    }

    /** The history is read from its end back to the period. A job that was left in the queue may be in it much later than it ended. */
    private static List<String> command(List<String> schedd, long from, long until) {
        return Stream.of(
                        List.of("condor_history"),
                        schedd,
                        List.of(
                                "-long",
                                "-attributes",
                                CondorHistory.ATTRIBUTES,
                                "-constraint",
                                "EnteredCurrentStatus <= " + until,
                                "-since",
                                "EnteredCurrentStatus < " + from
                                        + " && (isUndefined(LeaveJobInQueue) || unparse(LeaveJobInQueue) == \"false\")"))
                .flatMap(List::stream)
                .toList();
    }
}
