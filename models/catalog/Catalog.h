#pragma once

#include "models/catalog/Rows.h"

#include <functional>
#include <memory>
#include <mutex>

namespace tw {

/// Rows in file order, found by key. They are read when first needed, since a check needs few of the tables.
template <typename T>
class Table {
public:
    struct Rows {
        QList<T> inOrder;
        QHash<QString, qsizetype> index;
    };

    Table() : Table([] { return Rows(); }) {}
    explicit Table(std::function<Rows()> read) : m_shared(std::make_shared<Shared>())
    {
        m_shared->read = std::move(read);
    }

    const T* find(const QString& key) const
    {
        const Rows& all = rows();
        const qsizetype index = all.index.value(key, -1);
        return index < 0 ? nullptr : &all.inOrder.at(index);
    }

    QStringList ids() const
    {
        QStringList result;
        for (const T& row : *this)
            result.append(row.id);
        return result;
    }

    auto begin() const { return rows().inOrder.begin(); }
    auto end() const { return rows().inOrder.end(); }
    qsizetype size() const { return rows().inOrder.size(); }

private:
    struct Shared {
        std::once_flag once;
        std::function<Rows()> read;
        Rows rows;
    };

    const Rows& rows() const
    {
        std::call_once(m_shared->once, [this] { m_shared->rows = m_shared->read(); });
        return m_shared->rows;
    }

    std::shared_ptr<Shared> m_shared;
};

/// Everything that is known of one service's hardware, software and prices.
struct Catalog {
    QString date;
    QString priceDate;
    Table<Constant> constants;
    Table<Tier> tiers;
    Table<Machine> machines;
    Table<RefusedMachine> refusedMachines;
    Table<Accelerator> accelerators;
    Table<Disk> disks;
    Table<Region> regions;
    Table<Image> images; ///< The service's own, prebuilt.
    Table<Image> publicImages;
    Table<FrameworkPackage> frameworkPackages;
    Table<Runtime> runtimes;
    Table<Price> prices;
    Table<RegionFactors> regionFactors;
    Table<QuotaMetric> quotaMetrics;
    Table<QuotaDefaults> quotaDefaults;
    Table<Recommendation> recommendations;

    /// An empty, unsourced constant where there is none.
    const Constant& constant(const char* id) const;
    qint64 limit(const char* id) const { return qint64(constant(id).number); }
    const Price* price(const QString& item, const QString& region) const;
    /// The prebuilt image that `uri` names, whatever its mirror and tag.
    const Image* image(const QString& uri) const;
    /// "T4" for NVIDIA_TESLA_T4; an unknown id stands as it is.
    QString acceleratorLabel(const QString& id) const;
};

QString priceKey(const QString& item, const QString& region);

} // namespace tw
