#pragma once

#include "models/formats/Shell.h"
#include "models/job/Result.h"
#include "models/net/Http.h"
#include "models/net/PreflightCheck.h"
#include "models/net/RemoteJob.h"
#include "models/planning/Cost.h"
#include "models/planning/Quota.h"
#include "models/rules/Rule.h"
#include "models/scripts/ShellReader.h"

#include <memory>
#include <mutex>

namespace tw {

class GcloudSettings;
class Remote;

/// What a vendor's command says.
struct CommandReading {
    Tree request; ///< In the shape that `read` takes.
    QString project;
    QString region;
    QStringList localCode; ///< Paths as they were written.
    QList<Finding> findings;
};

/// Gives the config file that a command names; a null tree if it can't be had. Throws Failure if it is broken.
using ConfigLoader = std::function<Tree(const ShellWord& name)>;

/// The YAML file that the vendor's command takes.
struct ConfigFile {
    Tree content;
    QString root;    ///< The path of `content` within the request's body.
    QString command; ///< One line that submits it.
    QString refusal; ///< Why that command would refuse this file, if it would.
};

struct PythonProgram {
    QString definitions;
    QStringList submit; ///< Lines for the main guard.
};

/// A training service. Nothing here touches the network; the checks do so only when they are run.
class Service : public RequestCodec {
public:
    Service(QString id, Catalog catalog, Capabilities capabilities)
        : m_id(std::move(id)), m_catalog(std::move(catalog)), m_capabilities(std::move(capabilities))
    {
    }

    const QString& id() const { return m_id; }
    const Catalog& catalog() const { return m_catalog; }
    const Capabilities& capabilities() const { return m_capabilities; }
    QList<Pool> cluster(const Spec& job) const { return clusterOf(job, m_catalog, m_capabilities); }

    /// `tree` has camelCase keys.
    virtual bool recognizes(const Tree& tree) const = 0;
    /// Nothing if this is not the service's command for creating a job.
    virtual std::optional<CommandReading> readCommand(const QList<ShellWord>& /*words*/,
                                                      const ConfigLoader& /*config*/) const
    {
        return std::nullopt;
    }
    /// Why the vendor's command would not take a config of this shape; empty if it would.
    virtual QString configShapeProblem(const Tree& /*tree*/) const { return {}; }
    const Schema& schema() const override;

    virtual ConfigFile configFile(const Request& request, const QString& fileName) const = 0;
    /// Fails where the vendor's command can't send the request at all.
    virtual Result<ShellScript> command(const Request& request) const = 0;
    virtual PythonProgram python(const Request& request) const = 0;

    virtual Rules rules() const = 0;
    /// The service that replaced this one, if it is retired.
    virtual QString successor() const { return {}; }
    /// After an edit, makes the parts of the job that depend on each other agree. `before` may be another service's.
    virtual void reconcileAfterEdit(const Spec& /*before*/, Spec& /*after*/) const {}
    /// Passes the fine-tune's settings on, where the service has a place for them.
    virtual void noteFineTune(Spec& /*job*/, const FineTune& /*tune*/) const {}
    /// Every machine with GPUs that a cluster could be made of.
    virtual QList<GpuNode> gpuNodes(const Spec& job) const;

    /// What one replica costs.
    virtual Money price(const Spec& job, const Pool& pool, const QString& region) const = 0;
    Cost cost(const Spec& job) const override;
    virtual QList<QuotaNeed> quota(const Spec& /*job*/) const { return {}; }

    /// The job has a project and a region, and no malformed address.
    virtual QList<PreflightCheck> preflightChecks(const Job& /*job*/) const { return {}; }

    virtual std::unique_ptr<Remote> connect(const GcloudSettings& settings, const RetryPolicy& retryPolicy) const = 0;
    /// Gives the job the project and region of the vendor's own tools, where it has none.
    virtual void fillFromAccount(Spec& job, const GcloudSettings& settings) const;
    /// Who is signed in, or what to do if nobody is. It reads only local files.
    virtual QString describeSignIn(const GcloudSettings& settings) const;
    /// Empty where the console's address for a job is not known.
    virtual QString consoleUrl(const JobAddress& /*address*/) const { return {}; }

    /// What it costs if it runs to its limit, and so does every one of its trials.
    Money costAtLimit(const Spec& job) const;
    /// The job's region, or the default one where it has none.
    QString pricingRegion(const Spec& job) const;

private:
    QString m_id;
    Catalog m_catalog;
    Capabilities m_capabilities;
    mutable std::once_flag m_schemaLoaded;
    mutable Schema m_schema;
};

} // namespace tw
