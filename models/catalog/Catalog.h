#pragma once

#include "models/catalog/Rows.h"

#include <QSet>

namespace tw {

/// Rows in file order, found by key.
template <typename T>
class Table {
public:
    void reserve(qsizetype size)
    {
        m_index.reserve(size);
        m_rows.reserve(size);
    }

    void append(const QString& key, T row)
    {
        m_index.insert(key, m_rows.size());
        m_rows.append(std::move(row));
    }

    const T* find(const QString& key) const
    {
        const qsizetype index = m_index.value(key, -1);
        return index < 0 ? nullptr : &m_rows.at(index);
    }

    QStringList ids() const
    {
        QStringList result;
        for (const T& row : m_rows)
            result.append(row.id);
        return result;
    }

    auto begin() const { return m_rows.begin(); }
    auto end() const { return m_rows.end(); }
    qsizetype size() const { return m_rows.size(); }

private:
    QList<T> m_rows;
    QHash<QString, qsizetype> m_index;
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
    QSet<QString> ownPrices; ///< The keys of those that the user's catalog has set.
    Table<RegionFactors> regionFactors;
    Table<QuotaMetric> quotaMetrics;
    Table<QuotaDefaults> quotaDefaults;
    Table<Recommendation> recommendations;

    /// An empty, unsourced constant where this service has none. A test checks each `id` in the code, so write it out.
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
