# Russian: a model-written translation.

python-exception = { $exception }{ $message ->
        [none] { "" }
       *[other] : { $message }
    }
    .help = программа не перехватила это исключение, и оно прервало выполнение. Трассировка — в выводе процесса.
python-frame = { $file }, строка { $line }, в `{ $name }`
python-syntax = { $exception }{ $message ->
    [none] { "" }
   *[other] : { $message }
}
python-two = Файл `{ $file }` написан для Python 2, а в лаборатории Python 3
    .help = внесите эти изменения. Проверьте и каждое деление: в Python 3 `7 / 2` равно 3.5, а `7 // 2` равно 3.
python-change = { $count ->
    [1] Строка { $lines }
   *[other] Строки { $lines }
}: замените `{ $old }` на `{ $new }`.
python-package-missing = В лаборатории нет пакета Python `{ $name }`
    .help = есть стандартная библиотека, numpy и mpi4py. Если это ваш модуль, проверьте его имя и добавьте его файл в проект. «Запуск на кластере» даст файлы для запуска в другом месте.
python-method-missing = Лаборатория не поддерживает `{ $name }` из mpi4py
    .help = это не ошибка вашей программы. Лаборатория реализует MPI 3.1, а это появилось в более позднем стандарте.
python-service-missing = Лаборатория не поддерживает { $what ->
        [threads] запуск потоков
        [processes] запуск новых процессов
       *[system] эту службу операционной системы
    }
    .help = это не ошибка вашей программы. Процесс здесь — один поток, без сети и командной оболочки.
python-out-of-memory = MemoryError: этому процессу нужно больше { $mebibytes } МиБ
    .help = уменьшите массивы или удалите ненужные.
python-start-ambiguous = Запускаемым может быть любой из файлов: { $names }
    .help = на странице откройте нужный файл и запустите снова. В запросе укажите его в `main`, а для `./x run` используйте `--main`.
python-too-wide = Лаборатория не может вычислить { $what ->
        [none] эту строку
       *[other] `{ $what }`
    } с такими большими числами
    .help = размеры, индексы и старые случайные функции numpy здесь 32-битные, а на кластере 64-битные. Возьмите числа поменьше. Для случайных чисел у `np.random.default_rng()` такого ограничения нет.
python-calls-too-deep = Вызовы, проходящие через встроенные функции Python, вложены глубже, чем позволяет браузер
    .help = если рекурсия бесконечна, добавьте условие выхода. Иначе пусть функция вызывает себя напрямую, а не через `map`, `sum`, `repr` или оператор, либо используйте цикл.
python-main-missing = Запускаемого файла `{ $name }` нет среди файлов

dtype-differs = { $function } трактует { $name ->
        [none] массив
       *[other] массив `{ $name }`
    } как { $datatype }, но его dtype — { $dtype }
    .help = MPI ничего не преобразует: тип данных должен описывать то, что лежит в массиве. { $matching ->
        [none] Проверьте его типы и смещения полей.
       *[other] Используйте { $matching }, задайте массиву другой dtype или передайте только массив, чтобы тип данных выбрал mpi4py.
    }
array-too-small = { $function } выходит за конец { $name ->
        [none] массива
       *[other] `{ $name }`
    }: вызов охватывает { $needed } × { $unit }, а массив вмещает { $holds }
    .help = увеличьте массив или уменьшите количество. В Scatter, Gather и Alltoall оно задаётся на один процесс.
array-changed-while-sending = { $name ->
        [none] Массив
       *[other] Массив `{ $name }`
    } изменён во время его отправки через { $started }
    .help = массив принадлежит MPI, пока MPI_Wait не завершит запрос. Сначала дождитесь этого или отправляйте копию.
object-met-buffer-receive = Процесс { $sender } отправил объект Python, а { $function } ожидает буфер чисел
    .help = вызовы со строчной буквы сериализуют объект (pickle), а с заглавной — копируют память массива. Пара для MPI_send — MPI_recv, а для MPI_Send — MPI_Recv.
buffer-met-object-receive = Процесс { $sender } отправил буфер, а { $function } ожидает объект Python
    .help = вызовы со строчной буквы сериализуют объект (pickle), а с заглавной — копируют память массива. Пара для MPI_send — MPI_recv, а для MPI_Send — MPI_Recv.

null-buffer-python = создайте массив в каждом процессе, который его использует. Вне корня `None` допустим только для корневого буфера Scatter, Gather и Reduce.
op-needs-pairs-python = используйте структурный dtype из значения и int32 с `align=True` и парный тип, например MPI_DOUBLE_INT. Или передайте кортежи `(value, rank)` в MPI_reduce.
truncated-python = приём не вместит больше, чем его массив. Увеличьте массив или сначала вызовите MPI_Probe и MPI_Get_count. У MPI_irecv есть 32 КиБ, если не передать ему `bytearray` побольше.
types-differ-python = MPI копирует байты, не преобразуя их. Задайте массивам один dtype с обеих сторон: у `np.arange(n)` он int64, а у `np.empty(n)` — float64.
collective-types-differ-python = MPI не преобразует значения. Задайте массивам один dtype во всех процессах: у `np.arange(n)` он int64, а у `np.empty(n)` — float64.
collectives-differ-python = все процессы коммуникатора должны вызывать одни и те же коллективные операции в одном порядке, все с заглавной буквы или все со строчной. Поищите такую операцию внутри `if rank == …:` или в цикле, который в части процессов выполняется дольше.
unfinished-request-python = сохраните то, что вернул вызов, и завершите через MPI_Wait или MPI_Waitall. Брошенный запрос не завершится никогда.
before-init-python = при `mpi4py.rc.initialize = False` программа сначала сама вызывает MPI_Init.
init-twice-python = импорт MPI из mpi4py уже запускает MPI. Уберите этот вызов.
after-finalize-python = mpi4py сам завершает MPI в конце программы, так что MPI_Finalize можно убрать.
no-finalize-python = завершайте процесс через `sys.exit`: при этом завершается и MPI. Если программа сама запускает MPI, она же вызывает MPI_Finalize.
missing-file-python = программа видит файлы своего проекта и те, что создаёт сама. Загрузите или перетащите файл данных.
