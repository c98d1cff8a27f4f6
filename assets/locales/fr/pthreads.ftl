deadlock-of-threads = { $count ->
        [1] Interblocage : un thread attend, et il n’en reste aucun pour le réveiller
       *[other] Interblocage : les { $count } threads d’un rang attendent tous, et il n’en reste aucun pour réveiller les autres
    }
    .help = prenez les verrous partout dans le même ordre, et libérez-les sur tous les chemins. Attendez une condition dans une boucle qui la teste. Chaque thread doit atteindre une barrière.
thread-waits-in-call = Sur le rang { $rank }, le thread { $thread } attend dans { $function }, ligne { $line }.
thread-waits-for-thread = Sur le rang { $rank }, le thread { $thread } attend, ligne { $line }, la fin du thread { $other }.
threads-wait = Sur le rang { $rank }, { $count ->
        [1] le thread { $threads } attend
       *[other] les threads { $threads } attendent
    }, ligne { $line }, { $reason ->
        [thread] la fin d’un thread
        [mutex] un mutex
        [rwlock] un verrou de lecture-écriture
        [condition] le signal d’une variable de condition
        [barrier] à une barrière
        [semaphore] un sémaphore
        [initialiser] une initialisation en cours
        [atomic] qu’une variable atomique change
        [critical] l’entrée d’une section critique
        [openmp-lock] un verrou OpenMP
        [ordered] le tour d’une section ordonnée
       *[tasks] des tâches
    }{ $name ->
        [none] {""}
       *[other] {" ("}`{ $name }`)
    }.
lock-is-held = { $thread ->
        [none] Un thread a pris ce verrou ligne { $line }, et s’est terminé sans le rendre.
       *[other] Le thread { $thread } détient ce verrou depuis la ligne { $line }.
    }
more-threads-wait = { $count ->
        [1] Un autre thread attend.
       *[other] { $count } autres threads attendent.
    }

threads-without-level = Le programme lance des threads, mais il a annoncé à MPI qu’il n’y en a qu’un
    .help = cela fonctionne avec les bibliothèques actuelles tant que seul le thread principal appelle MPI. Pour le déclarer, commencez par `MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided)`.
call-from-other-thread = Le thread { $thread } appelle { $function }, mais avec { $level } seul le thread principal peut appeler MPI
    .help = faites l’appel hors de la région parallèle ou dans `#pragma omp master`. Ou demandez à MPI_Init_thread MPI_THREAD_SERIALIZED (un thread à la fois) ou MPI_THREAD_MULTIPLE.
question-from-other-thread = { $function } est appelé par un autre thread que le principal, ce que { $level } ne couvre pas
    .help = les bibliothèques actuelles y répondent quand même. Pour être portable, appelez-le une fois avant de lancer les threads.
calls-at-once = Le thread { $thread } appelle { $function } pendant que le thread { $other } est dans { $other_function }, ligne { $line }, ce que MPI_THREAD_SERIALIZED interdit
    .help = placez les appels dans une section critique ou sous un même mutex, ou demandez MPI_THREAD_MULTIPLE à MPI_Init_thread.
finalize-from-other-thread = Le thread { $thread } appelle MPI_Finalize, mais c’est le thread { $main } qui a démarré MPI
    .help = le thread qui démarre MPI doit aussi le terminer, une fois les appels des autres finis.
finalize-during-call = MPI_Finalize est appelé alors que le thread { $other } est encore dans { $other_function }, ligne { $line }
    .help = attendez la fin des threads qui utilisent MPI avant MPI_Finalize.

thread-stack-full = Débordement de pile dans un thread : ses variables locales ne tiennent pas dans sa pile
    .help = un thread a { $mebibytes } Mio, sauf si le programme fixe une autre taille ou a de très nombreux threads. Allouez les grands tableaux avec `malloc`, et vérifiez que chaque récursion se termine.
too-many-threads = Un rang de cette exécution peut avoir au plus { $most } threads à la fois
    .help = c’est une limite du laboratoire. Lancez moins de threads, ou laissez-en d’abord se terminer.
no-room-for-thread = La pile d’un nouveau thread ne tient pas dans les { $mebibytes } Mio d’un rang
    .help = c’est une limite du laboratoire. Lancez moins de threads, ou donnez-leur des piles plus petites.
