## Findings

barrier-not-reached = Interblocage : { $count ->
        [1] le thread { $waiting } attend
       *[other] les threads { $waiting } attendent
    } à une barrière, mais { $absent_count ->
        [1] le thread { $absent } est déjà arrivé
       *[other] les threads { $absent } sont déjà arrivés
    } à la fin de la région parallèle de la ligne { $line }
    .help = chaque thread d’une équipe doit atteindre chaque `barrier`, et chaque `for`, `sections` et `single`, qui se terminent par une barrière. Cherchez-en une dans un `if`, une `section`, ou une boucle qui tourne plus souvent dans certains threads.
openmp-lock-not-held = Ce thread libère un verrou qu’il ne détient pas
    .help = seul le thread qui a pris un verrou peut le libérer, et une seule fois.
unknown-openmp-variable = Les options ne peuvent pas définir `{ $name }`
    .help = elles peuvent définir { $known }. Le nombre de threads a son propre réglage.
unfit-openmp-value = `{ $value }` n’est pas une valeur de `{ $name }`
    .help = écrivez par exemple `{ $name }={ $example }`.

## The view of threads

view-threads = Threads
team-none = Aucune région parallèle n’a été enregistrée. Exécutez un programme OpenMP en mode Vérif.
team-rank = Rang
team-shown = Ce qui est affiché
team-open = Détailler un rang en ses threads
team-opened = Threads du rang { $rank }
team-thread = Thread { $thread }
team-loop = Ligne { $line } : { $directive }
team-loop-again = { $name }, passage { $run }
team-size = { $unit ->
        [sections] sections
       *[iterations] itérations
    } : { $count }, threads : { $threads }
team-total = En tout
team-took = Le thread { $thread } a pris { $list }.
team-took-all = Le thread { $thread } en a pris { $count } en tout : { $list }
team-numbering = { $unit ->
        [sections] Les sections sont numérotées à partir de 0, dans l’ordre du source.
       *[iterations] Les nombres comptent les itérations à partir de 0. Ce ne sont les valeurs de la variable de boucle que si elle part de 0 et augmente de 1.
    }
team-loop-cut = Seules les { $count } premières ont été enregistrées une à une. Les totaux couvrent toute la boucle.
team-lanes = Les threads au fil du temps
team-works = travaille
team-waits = attend d’autres threads
team-in-mpi = dans MPI
team-crowd = plusieurs, très courts
team-stretch = Le thread { $thread } a passé { $time } dans `{ $name }` à la ligne { $line }.
team-sums = Le thread { $thread } a travaillé { $working } dans des régions parallèles, et attendu { $waiting }.
team-simulated = Ces temps sont simulés. Chaque thread a son propre cœur.
team-in-turns = Les threads se sont relayés sur un seul cœur : une barre inclut donc les tours des autres. Sur le cluster simulé, chacun a son propre cœur.
team-lanes-cut = Ce que les threads ont fait après { $time } n’a pas été enregistré.
