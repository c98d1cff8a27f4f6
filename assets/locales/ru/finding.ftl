# Russian: a model-written translation.

severity-error = ошибка
severity-warning = предупреждение
severity-note = замечание
finding-help = совет: { $help }
finding-also-at = см. также { $place }
rank-list = { $count ->
    [1] процесс { $list }
   *[other] процессы { $list }
}
