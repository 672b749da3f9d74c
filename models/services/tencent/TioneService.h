#pragma once

#include "models/job/FineTune.h"
#include "models/services/Remote.h"
#include "models/services/Service.h"

namespace tw {

class TioneService final : public Service {
public:
    explicit TioneService(Catalog catalog);

    bool recognizes(const Tree& tree) const override;
    DecodedRequest read(const Tree& tree) const override;
    Request write(const Spec& job) const override;
    QString pathOf(const Spec& job, const Field& field) const override;

    ConfigFile configFile(const Request& request, const QString& fileName) const override;
    Result<ShellScript> command(const Request& request) const override;
    PythonProgram python(const Request& request) const override;

    Rules rules() const override;
    QString validName(const QString& name) const override;
    void reconcileAfterEdit(const Spec& before, Spec& after) const override;
    void noteFineTune(Spec& job, const FineTune& tune) const override;
    QList<GpuNode> gpuNodes(const Spec& job) const override;
    Money price(const Spec& job, const Pool& pool, const QString& region) const override;

    void fillFromAccount(Spec& job, const GcloudSettings& settings) const override;
    QString describeSignIn(const GcloudSettings& settings) const override;
    std::unique_ptr<Remote> connect(const GcloudSettings& settings, const RetryPolicy& retryPolicy) const override;
};

} // namespace tw
