#pragma once

#include "models/base/Result.h"
#include "models/job/Finding.h"
#include "models/scripts/PythonReading.h"
#include "models/scripts/ShellWord.h"

namespace tw {

/// What a vendor's command, or a call to its Python client, says.
struct CommandReading {
    Tree request; ///< In the shape that `read` takes.
    QString project;
    QString region;
    QStringList localCode; ///< Paths as they were written.
    QList<Finding> findings;
    bool isStarted = true; ///< False if the script is only seen to make the job, and not to submit it.
    std::optional<LocalProject> localProject; ///< Its folder is as it was written.
};

/// Gives the config file that a command names; a null tree if it can't be had. Throws Failure if it is broken.
using ConfigLoader = std::function<Tree(const ShellWord& name)>;

/// Finds a service's job in what people write: a config, a command, or a call to the vendor's Python client.
class JobImporter {
public:
    JobImporter() = default;
    virtual ~JobImporter() = default;
    Q_DISABLE_COPY_MOVE(JobImporter)

    /// `tree` has camelCase keys.
    virtual bool recognizes(const Tree& tree) const = 0;
    /// The keys that mark a config as this service's, by which a misspelt one is recognised.
    virtual QStringList topKeys() const = 0;
    /// Why the vendor's command would not take a config of this shape; empty if it would.
    virtual QString configShapeProblem(const Tree& /*tree*/) const { return {}; }
    /// The program whose commands `readCommand` reads; empty if there is none.
    virtual QString importedProgram() const { return {}; }
    /// Nothing if this is not the service's command for creating a job.
    virtual std::optional<CommandReading> readCommand(const QList<ShellWord>& /*words*/,
                                                      const ConfigLoader& /*config*/) const
    {
        return std::nullopt;
    }
    /// Where the vendor's command runs jobs by default, once it has been given these words and this environment.
    virtual Place placeAfter(Place place, const QList<ShellWord>& /*words*/,
                             const QHash<QString, QString>& /*environment*/) const
    {
        return place;
    }

    /// The jobs that a script's calls make.
    virtual QList<CommandReading> readCalls(const QList<PythonCall>& /*calls*/) const { return {}; }
};

} // namespace tw
