package org.placewright.model.scheduler.condor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.text.Words;

/** The clauses that condor_submit puts after a job's own requirements. It leaves out most of those whose attribute the job names itself. */
public final class AddedRequirements {
    private static final Pattern URL =
            Pattern.compile("(?:^|[,=])\\s*+(?:[A-Za-z][\\w.-]*+\\+)?([A-Za-z][\\w.-]*+)://");
    private static final String REQUEST = "Request";

    private final CondorSite site;
    private final Ad job;
    private final Set<String> named = Ad.names();
    private final List<Expression> added = new ArrayList<>();

    private AddedRequirements(CondorSite site, Ad job, List<Expression> own) {
        this.site = site;
        this.job = job;
        CondorConfig config = site.config();
        config.expression(CondorKnob.APPEND_REQ_VANILLA)
                .filter(any -> Universe.of(job) == Universe.VANILLA)
                .or(() -> config.expression(CondorKnob.APPEND_REQUIREMENTS))
                .ifPresent(appended -> added.addAll(appended.clauses()));
        Stream.concat(own.stream(), added.stream())
                .flatMap(Expression::names)
                .filter(name -> name.side() != Expression.Side.MY)
                .forEach(name -> named.add(name.name()));
        platform();
        resources();
        transfer();
        addIf(job.has("DeferralTime") || job.has("CronMinute"), "TARGET.HasJobDeferral");
        addIf(
                job.value("EncryptExecuteDirectory").isTrue() && !named.contains("EncryptExecuteDirectory"),
                "TARGET.HasEncryptExecuteDirectory");
        addIf(
                job.has("SuccessCheckpointExitCode") && !named.contains("HasSelfCheckpointTransfers"),
                "TARGET.HasSelfCheckpointTransfers");
        addIf(job.has("CUDAVersion"), "CUDAVersion <= TARGET.CUDAMaxSupportedVersion");
    }

    /** The job with the Requirements that condor_submit makes of these clauses. */
    public static Ad completed(CondorSite site, Ad job, List<Expression> own) {
        return job.with(
                "Requirements",
                Expression.allOf(Stream.concat(own.stream(), new AddedRequirements(site, job, own).added.stream())
                        .toList()));
    }

    /** The clauses of a job that condor_submit would not have added. */
    public static List<Expression> ownOf(CondorSite site, Ad job) {
        Set<String> usual = Ad.names();
        new AddedRequirements(site, job, List.of()).added.forEach(clause -> usual.add(clause.toString()));
        return job.get("Requirements").stream()
                .flatMap(all -> all.clauses().stream())
                .filter(clause -> !usual.contains(clause.toString()))
                .toList();
    }

    private void platform() {
        Universe universe = Universe.of(job);
        if (universe == Universe.JAVA) {
            add("TARGET.HasJava");
            return;
        }
        likeSubmitHost("Arch", CondorKnob.ARCH);
        if (universe == Universe.VM) {
            add("TARGET.HasVM =?= true && TARGET.VM_Type == MY.JobVMType");
        } else if (job.value("WantDocker").isTrue()) {
            add("TARGET.HasDocker");
            addIf(
                    !text("DockerNetworkType").matches("|host|none|nat"),
                    "StringListMember(MY.DockerNetworkType,TARGET.DockerNetworks)");
        } else if (job.value("WantContainer").isTrue()) {
            String image = text("ContainerImage");
            add("TARGET.HasContainer");
            add(
                    job.has("DockerImage") || image.startsWith("docker:")
                            ? "TARGET.HasDockerURL"
                            : image.endsWith(".sif") ? "TARGET.HasSIF" : "TARGET.HasSandboxImage");
        } else if (Stream.of("AndVer", "LongName", "ShortName", "Name", "Legacy")
                .noneMatch(ending -> named.contains("OpSys" + ending))) {
            likeSubmitHost("OpSys", CondorKnob.OPSYS);
        }
    }

    /** A submit host that was not read is taken to be like most machines. */
    private void likeSubmitHost(String attribute, CondorKnob knob) {
        Optional.of(site.config().text(knob))
                .filter(value -> !value.isEmpty())
                .or(() -> site.commonest(attribute))
                .ifPresent(
                        value -> addIf(!named.contains(attribute), "TARGET." + attribute + " == " + AdValue.of(value)));
    }

    private void resources() {
        addIf(
                named.contains(SlotShape.DISK) ? job.has("RequestDisk") : mayExceed("RequestDisk", 0),
                "TARGET.Disk >= RequestDisk");
        addIf(mayExceed("RequestMemory", 1), "TARGET.Memory >= RequestMemory");
        addIf(!named.contains(SlotShape.CPUS) && mayExceed("RequestCpus", 1), "TARGET.Cpus >= RequestCpus");
        for (String request : job.attributes().keySet()) {
            String resource = request.substring(Math.min(request.length(), REQUEST.length()));
            if (request.matches("(?i)Request(?!(Cpus|Memory|Disk)$)[a-z]\\w+") && !named.contains(resource)) {
                AdValue value = job.value(request);
                addIf(!value.text().orElse("").isEmpty(), "regexp(" + request + ",TARGET." + resource + ")");
                addIf(
                        value instanceof AdValue.Undefined
                                || value instanceof AdValue.Unknown
                                || (!(value instanceof AdValue.Bool)
                                        && value.number().orElse(0) > 0),
                        (job.has("Require" + resource)
                                        ? "countMatches(MY.Require" + resource + ",TARGET.Available" + resource + ")"
                                        : "TARGET." + resource)
                                + " >= " + request);
            }
        }
    }

    private boolean mayExceed(String request, int amount) {
        return job.get(request)
                .filter(own -> !(own.ungrouped() instanceof Expression.Literal literal)
                        || literal.value().number().orElse(amount + 1) > amount)
                .isPresent();
    }

    private void transfer() {
        String sameDomain = "TARGET.FileSystemDomain == MY.FileSystemDomain";
        String should = text("ShouldTransferFiles");
        if (should.equalsIgnoreCase("NO")) {
            addIf(!named.contains("FileSystemDomain"), sameDomain);
        } else if (!named.contains("HasFileTransfer") && !named.contains("HasJobTransferPlugins")) {
            String transfers = (job.has("TransferPlugins") ? "TARGET.HasJobTransferPlugins" : "TARGET.HasFileTransfer")
                    + methods()
                            .map(method ->
                                    " && stringListIMember(\"" + method + "\",TARGET.HasFileTransferPluginMethods)")
                            .collect(Collectors.joining());
            add(
                    should.equalsIgnoreCase("YES") || named.contains("FileSystemDomain")
                            ? transfers
                            : "(" + sameDomain + ") || (" + transfers + ")");
        }
    }

    /** Those of its URLs for which it brings no plugin of its own. */
    private Stream<String> methods() {
        Set<String> own = Ad.names();
        own.addAll(Words.list(text("TransferPlugins").replaceAll("=[^;]*;?", ",")));
        return Stream.of("TransferInput", "OutputDestination", "TransferOutputRemaps")
                .flatMap(attribute -> URL.matcher(text(attribute)).results())
                .map(url -> url.group(1))
                .filter(method -> !own.contains(method) && !named.contains("HasFileTransferPluginMethods"))
                .distinct()
                .sorted();
    }

    private String text(String attribute) {
        return job.value(attribute).text().orElse("");
    }

    private void addIf(boolean applies, String clauses) {
        if (applies) {
            add(clauses);
        }
    }

    private void add(String clauses) {
        added.addAll(Expression.parseOrUnknown(clauses).clauses());
    }
}
