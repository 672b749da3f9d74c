#include "models/catalog/Catalog.h"

#include "models/base/Text.h"

namespace tw {
namespace {

QStringView repositoryOf(QStringView uri)
{
    const QStringView path = uri.mid(uri.indexOf(u'/') + 1);
    for (qsizetype i = 0; i < path.size(); ++i) {
        if (path[i] == u':' || path[i] == u'@')
            return path.first(i);
    }
    return path;
}

} // namespace

const Topology* Machine::topology(const QString& name) const
{
    for (const Topology& candidate : topologies) {
        if (candidate.id == name)
            return &candidate;
    }
    return nullptr;
}

const Constant& Catalog::constant(const char* id) const
{
    static const Constant unknown{{.sourced = false}};
    const Constant* found = constants.find(QLatin1String(id));
    return found ? *found : unknown;
}

const Price* Catalog::price(const QString& item, const QString& region) const
{
    return prices.find(priceKey(item, region));
}

const Image* Catalog::image(const QString& uri) const
{
    if (const Image* exact = images.find(uri))
        return exact;
    if (!uri.section(u'/', 0, 0).endsWith("-docker.pkg.dev"))
        return nullptr;
    const QStringView repository = repositoryOf(uri);
    for (const Image& candidate : images) {
        if (repositoryOf(candidate.id) == repository)
            return &candidate;
    }
    return nullptr;
}

QString Catalog::acceleratorLabel(const QString& id) const
{
    const Accelerator* accelerator = accelerators.find(id);
    return accelerator && !accelerator->label.isEmpty() ? accelerator->label : excerpt(id);
}

QString priceKey(const QString& item, const QString& region)
{
    return item + u'@' + region;
}

} // namespace tw
