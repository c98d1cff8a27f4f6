## Findings

barrier-not-reached = Взаимоблокировка: { $count ->
        [1] поток { $waiting } ждёт
       *[other] потоки { $waiting } ждут
    } на барьере, а { $absent_count ->
        [1] поток { $absent } уже дошёл
       *[other] потоки { $absent } уже дошли
    } до конца параллельной области из строки { $line }
    .help = каждый поток группы должен дойти до каждого `barrier` и до каждого `for`, `sections` и `single`, которые заканчиваются барьером. Поищите такой внутри `if`, `section` или цикла, который в одних потоках выполняется чаще, чем в других.
openmp-lock-not-held = Этот поток освобождает замок, которым не владеет
    .help = освободить замок может только захвативший его поток, и только один раз.
unknown-openmp-variable = Флагами нельзя задать `{ $name }`
    .help = ими можно задать { $known }. Для числа потоков есть отдельная настройка.
unfit-openmp-value = `{ $value }` — недопустимое значение для `{ $name }`
    .help = напишите, например, `{ $name }={ $example }`.

## The view of threads

view-threads = Потоки
team-none = Не записано ни одной параллельной области. Запустите программу с OpenMP в режиме «Анализ».
team-rank = Процесс
team-shown = Что показать
team-open = Раскрыть процесс по потокам
team-opened = Потоки процесса { $rank }
team-thread = Поток { $thread }
team-loop = Строка { $line }: { $directive }
team-loop-again = { $name }, проход { $run }
team-size = { $unit ->
        [sections] секций
       *[iterations] итераций
    }: { $count }, потоков: { $threads }
team-total = Всего
team-took = Поток { $thread } взял { $list }.
team-took-all = Поток { $thread } взял всего { $count }: { $list }
team-numbering = { $unit ->
        [sections] Секции нумеруются с 0 в порядке исходного текста.
       *[iterations] Числа — это номера итераций с 0. Они равны значениям переменной цикла, только если та начинается с 0 и растёт на 1.
    }
team-loop-cut = По отдельности записаны только первые { $count }. Итоги относятся ко всему циклу.
team-lanes = Потоки во времени
team-works = работает
team-waits = ждёт другие потоки
team-in-mpi = в MPI
team-crowd = много коротких
team-stretch = Поток { $thread } провёл { $time } в `{ $name }` в строке { $line }.
team-sums = Поток { $thread } работал в параллельных областях { $working } и ждал { $waiting }.
team-simulated = Это модельное время. У каждого потока своё ядро.
team-in-turns = Потоки выполнялись по очереди на одном ядре, поэтому полоса включает и время других потоков. На моделируемом кластере у каждого своё ядро.
team-lanes-cut = Что потоки делали после { $time }, не записано.
