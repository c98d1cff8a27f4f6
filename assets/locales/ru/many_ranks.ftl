shared-across-nodes = Для { $function } нужны процессы одного узла, но процесс { $rank } находится на node{ $node }, а процесс { $other } — на node{ $other_node }
    .help = у узлов нет общей памяти. Создайте коммуникатор для каждого узла через MPI_Comm_split_type с MPI_COMM_TYPE_SHARED и выделите окно в нём.

deadlock-of-many-on-absent = Взаимоблокировка: процессы { $ranks } ждут в { $function } { $count ->
        [1] уже завершившийся процесс { $absent }
       *[other] уже завершившиеся процессы { $absent }
    }
    .help = { deadlock-on-absent.help }
many-wait-to-receive = Процессы { $ranks } ждут в { $function } (строка { $line }) сообщение от { $peer ->
    [none] любого процесса
   *[other] процесса { $peer }
}{ $tag ->
    [none] { "" }
   *[other] { " " }с тегом { $tag }
}.
many-wait-to-send = Процессы { $ranks } ждут в { $function } (строка { $line }), пока процесс { $peer } примет их сообщения.
many-wait-for-others = Процессы { $ranks } ждут в { $function } (строка { $line }) { $count ->
    [1] процесс { $peers }
   *[other] процессы { $peers }
}.
many-wait-for-one-each = Процессы { $ranks } ждут в { $function } (строка { $line }), каждый по одному процессу: { $pairs }.
many-wait-inside-collective = Процессы { $ranks } ждут друг друга внутри { $function } (строка { $line }).
    .help = все процессы должны передать коллективной операции один и тот же коммуникатор, корень и объём данных. Режим «Анализ» сравнивает их.
many-wait-in-ring = Процессы { $ranks } ждут в { $function } (строка { $line }), каждый следующего по кольцу: { $ring }.
many-would-wait-in-ring = Процессы { $ranks } ждали бы в { $function } (строка { $line }), каждый следующего по кольцу: { $ring }.
call-likewise = { $count ->
    [1] Процесс { $ranks } делает
   *[other] Процессы { $ranks } делают
} тот же вызов, что и процесс { $rank }.
waits-grouped = процессы, которые ждут одинаково, показаны как один

fact-rounds-cut = дальнейшие раунды не сохранены
algorithm-default = По умолчанию
algorithm-scatter-allgather-idea = Scatter и allgather: корень раздаёт буфер по частям, а процессы затем обмениваются ими.
algorithm-rabenseifner-idea = Алгоритм Рабензайфнера: каждый процесс объединяет одну часть буфера, а затем части собираются вместе.
algorithm-recursive-halving-idea = Рекурсивное деление пополам: в каждом раунде процесс отдаёт партнёру половину своих данных и объединяет другую половину.
algorithm-bruck-idea = Алгоритм Брука: блоки передаются дальше пачками, и в каждом раунде получатель вдвое дальше.
