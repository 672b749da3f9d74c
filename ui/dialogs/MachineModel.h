#pragma once

#include "models/edit/Choices.h"

#include <QAbstractTableModel>

namespace tw {

/// The machine picker's rows. However they are sorted, those that fit stay first.
class MachineModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Vcpus, Memory, Accelerators, AcceleratorMemory, Price, Remark, ColumnCount };

    MachineModel(QList<MachineChoice> choices, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_shown.size()); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

    void search(const QString& query);
    const QList<MachineChoice>& shown() const { return m_shown; }

private:
    QList<MachineChoice> m_all;
    QList<MachineChoice> m_shown;
    QString m_query;
    int m_sortColumn = Price;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace tw
