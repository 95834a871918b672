package org.placewright.model.scheduler.pbs;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.text.Words;

/** What a server holds a job against before it lets it into one queue. */
public record QueueRules(PbsSite site, PbsQueue queue, Request request) {
    /** Why the queue would never take it, as a sentence. The router is the queue that hands it on now, if any. */
    public Optional<String> refusal(Optional<PbsQueue> router) {
        boolean isRouted =
                router.isPresent() || request.option(JobOption.Routed.class).isPresent();
        PbsAttributes own = queue.attributes();
        if (!isRouted && own.isTrue("from_route_only")) {
            return Optional.of(own.owner() + " takes jobs only from a routing queue (from_route_only)");
        }
        return access(site.server())
                .or(() -> access(own))
                .or(this::array)
                .or(this::kind)
                .or(() -> amounts(router));
    }

    private Optional<String> access(PbsAttributes owner) {
        Optional<Boolean> byUser = AccessList.of(owner, "user").map(list -> list.admits(request.user()));
        String group = EntityLimit.Entity.GROUP.of(request);
        // PBS looks at all of a user's groups, which are not known. Torque looks at the job's alone, unless it is
        // sloppy.
        Optional<Boolean> byGroup = AccessList.of(owner, "group")
                .map(list -> site.flavour() == Flavour.PBS
                        || group.isEmpty()
                        || isSet("acl_group_sloppy")
                        || list.admits(group));
        if (byUser.isPresent() && byGroup.isPresent() && isSet("acl_logic_or") && (byUser.get() || byGroup.get())) {
            return Optional.empty();
        }
        if (!byUser.orElse(true)) {
            return Optional.of(owner.owner() + " is not open to user " + request.user() + " (acl_users)");
        }
        return Optional.of(owner.owner() + " is not open to group " + group + " (acl_groups)")
                .filter(any -> !byGroup.orElse(true));
    }

    private boolean isSet(String key) {
        return (queue.attributes().get(key).isPresent() ? queue.attributes() : site.server()).isTrue(key);
    }

    private Optional<String> array() {
        int tasks = request.option(JobOption.ArraySize.class)
                .map(JobOption.ArraySize::tasks)
                .orElse(0);
        String key = site.flavour() == Flavour.PBS ? "max_array_size" : "max_job_array_size";
        return Stream.of(site.server(), queue.attributes())
                .filter(owner -> tasks > owner.number(key).orElse(Integer.MAX_VALUE))
                .findFirst()
                .map(owner -> owner.owner() + " allows an array at most "
                        + Words.count(owner.number(key).orElse(0), "job") + " (" + key + ")");
    }

    /** Torque's. */
    private Optional<String> kind() {
        return Stream.of(
                        request.is(Request.Flag.INTERACTIVE) ? "interactive" : "batch",
                        request.is(Request.Flag.REQUEUE) ? "rerunable" : "nonrerunable",
                        request.option(JobOption.ArraySize.class).isPresent() ? "job_array" : "")
                .filter(Words.list(queue.attributes().text("disallowed_types"))::contains)
                .filter(any -> !queue.routes())
                .findFirst()
                .map(type -> queue.attributes().owner() + " takes no job of the type " + type + " (disallowed_types)");
    }

    private Optional<String> amounts(Optional<PbsQueue> router) {
        ResourceList resources = site.flavour() == Flavour.PBS
                ? site.resources(request, queue.definition().name())
                : site.resourcesOnEntry(request, router);
        return resources.values().values().stream()
                .flatMap(value -> bounds(value).stream())
                .findFirst();
    }

    /** The server's resources_max holds only where the queue has none of its own. */
    private Optional<String> bounds(ResourceList.Value value) {
        ResourceDefinition resource = value.definition();
        String name = resource.name().matches("m(in|ax)_walltime") ? "walltime" : resource.name();
        Optional<String> least = queue.attributes()
                .get("resources_min." + name)
                .filter(limit -> resource.compare(limit, value.text()) > 0);
        if (least.isPresent()) {
            return Optional.of(words(queue.attributes(), "resources_min", least.get(), value));
        }
        PbsAttributes owner =
                queue.attributes().get("resources_max." + name).isPresent() ? queue.attributes() : site.server();
        return owner.get("resources_max." + name)
                .filter(limit -> site.flavour() == Flavour.PBS
                        ? !name.equals("nodes") && resource.compare(limit, value.text()) < 0
                        : isAboveInTorque(limit, value, owner))
                .map(limit -> words(owner, "resources_max", limit, value));
    }

    /** A default never is. Of a list of nodes, only the first number is compared. */
    private boolean isAboveInTorque(String limit, ResourceList.Value value, PbsAttributes owner) {
        boolean isQueues = owner.equals(queue.attributes());
        if (!value.source().isEmpty()
                || value.definition().name().equals("neednodes")
                || (!isQueues && queue.attributes().isTrue("is_transit"))) {
            return false;
        }
        if (value.definition().name().equals("nodes")) {
            return (isQueues || queue.routes())
                    && Stream.of(limit, value.text()).allMatch(text -> text.matches("\\d{1,9}(\\D.*)?"))
                    && Integer.parseInt(limit.replaceFirst("\\D.*", ""))
                            < Integer.parseInt(value.text().replaceFirst("\\D.*", ""));
        }
        return value.definition().compare(limit, value.text()) < 0;
    }

    private static String words(PbsAttributes owner, String attribute, String limit, ResourceList.Value value) {
        String name = value.definition().name();
        String rule = !value.definition().isAmount()
                ? " takes only jobs with "
                : attribute.equals("resources_min") ? " takes only jobs with at least " : " allows a job at most ";
        return owner.owner() + rule + name + "=" + limit + " (" + attribute + "), and this one has " + value;
    }

    /** Why the scheduler would find that the queue or the server does not have what it asks of them, whatever else runs. */
    public Optional<String> lack() {
        ResourceList resources = site.resources(request, queue.definition().name());
        for (PbsAttributes owner : List.of(queue.attributes(), site.server())) {
            for (ResourceList.Value value : resources.values().values()) {
                ResourceDefinition resource = value.definition();
                Optional<String> has = owner.get("resources_available." + resource.name())
                        .filter(any ->
                                !resource.isUsedUpOnTheServer() && site.config().lists("resources", resource.name()))
                        .filter(text -> (resource.isAmount() || resource.type() == ResourceDefinition.Type.BOOLEAN)
                                ? resource.compare(text, value.text()) == (resource.isAmount() ? -1 : 1)
                                : !Words.list(text).contains(value.text()));
                if (has.isPresent()) {
                    return Optional.of(owner.owner() + " has " + resource.name() + "=" + has.get()
                            + " (resources_available), and it asks for " + value);
                }
            }
        }
        return Optional.empty();
    }
}
