## Accès concurrents entre threads

thread-race = { $name ->
    [none] Accès concurrent : des threads utilisent la même mémoire, et rien ne les ordonne
   *[other] Accès concurrent à `{ $name }` : rien n’ordonne deux accès, dont l’un écrit
}
    .help = { $advice ->
        [reduction] si les threads ajoutent à `{ $variable }`, écrivez `reduction(+:{ $variable })`, ou `*`, `max` ou `min` à la place de `+`. Pour une autre mise à jour, faites-la précéder de `#pragma omp atomic` ou de `#pragma omp critical`. Si une itération a besoin de la valeur de la précédente, la boucle ne peut pas être parallèle.
        [critical] placez `#pragma omp atomic` avant la mise à jour, ou `#pragma omp critical` si elle est plus longue. Une clause `reduction` est plus rapide, et accepte aussi un tableau : `reduction(+:{ $variable }[:n])`.
        [private] tous les threads partagent `{ $variable }`. Donnez à chacun sa copie avec `private({ $variable })`, ou déclarez la variable dans la région ; `lastprivate({ $variable })` garde la valeur de la dernière itération. Si elle doit être partagée, écrivez-la dans `single`, `critical` ou `atomic`.
        [threadprivate] tous les threads partagent `{ $variable }`, qui est globale ou `static`. Faites-en une variable locale, ou donnez à chaque thread sa copie avec `private({ $variable })` ou `#pragma omp threadprivate({ $variable })`. Si elle doit être partagée, écrivez-la dans `single`, `critical` ou `atomic`.
        [same-element] deux threads écrivent le même élément. Si `{ $variable }` est un espace de travail, donnez à chaque thread le sien, avec `private` ou en le déclarant dans la région. Sinon, vérifiez l’indice : chaque élément doit être écrit par un seul thread.
        [dependence] une itération utilise ce qu’une autre écrit ; elles ne peuvent donc pas s’exécuter en parallèle. Écrivez les résultats dans un second tableau, ou parallélisez une autre boucle.
        [nowait] un thread passe à la construction suivante alors qu’un autre est encore dans la première. Retirez le `nowait` qui les sépare, ou ajoutez `#pragma omp barrier`.
        [barrier] si un accès doit précéder l’autre, placez `#pragma omp barrier` entre eux : ni `master` ni une construction avec `nowait` ne se termine par une barrière. Si l’ordre est indifférent, placez les deux dans `#pragma omp critical`.
        [sections] les sections s’exécutent en même temps. Donnez à chacune sa variable, ou placez les deux accès dans `#pragma omp critical`.
        [depend] les tâches s’exécutent dans un ordre quelconque. Ordonnez-les avec `depend(out: { $variable })` et `depend(in: { $variable })` ou avec `#pragma omp taskwait`, ou protégez une mise à jour par `#pragma omp atomic`.
        [taskwait] une tâche s’exécute n’importe quand tant que rien ne l’attend. Placez `#pragma omp taskwait` avant l’autre accès ; il n’attend que les tâches filles, et `taskgroup` aussi leurs descendantes. Si la tâche n’a besoin que de la valeur, utilisez `firstprivate({ $variable })`.
        [same-lock] un verrou ne protège `{ $variable }` que si tous les accès, lectures comprises, prennent le même. Deux sections `critical` de noms différents ne s’excluent pas.
        [all-atomic] un accès atomique n’est sûr qu’à côté d’autres accès atomiques. Rendez atomiques tous les accès à `{ $variable }`, lectures comprises, ou ordonnez-les.
        [argument] le parent modifie `{ $variable }` alors que son nouveau thread peut encore lire cette variable. Donnez à chaque thread sa copie, par exemple son propre élément d’un tableau d’arguments.
        [join] le parent lit `{ $variable }` alors que son thread peut encore y écrire. Attendez d’abord la fin du thread (join), ou protégez les deux accès par le même mutex. Un drapeau doit être atomique ; `volatile` ne suffit pas.
        [mutex-in-cpp] prenez le même `std::mutex` à chaque accès à `{ $variable }`, avec un `std::lock_guard`, ou faites-en un `std::atomic`. Des données transmises par un drapeau atomique demandent `memory_order_release` et `memory_order_acquire`, et non `memory_order_relaxed`.
       *[mutex-in-c] prenez le même mutex à chaque accès à `{ $variable }`, avec `pthread_mutex_lock`, ou déclarez la variable `_Atomic` ; `volatile` ne suffit pas. Des données transmises par un drapeau atomique demandent `memory_order_release` et `memory_order_acquire`, et non `memory_order_relaxed`.
    }
racing-access = Le thread { $thread } { $access ->
    [write] écrit
   *[read] lit
} { $name ->
    [none] cette mémoire
   *[other] `{ $name }`
} à la ligne { $line }{ $construct ->
    [loop] , dans une boucle parallèle
    [sections] , dans une section
    [single] , dans `single`
    [master] , dans `master`
    [task] , dans une tâche
   *[other] {""}
}{ $guard ->
    [locked] , sous un verrou
    [atomic] , de façon atomique
   *[other] {""}
}.
racing-on-one-thread = Un même thread a fait les deux cette fois-ci, mais une autre exécution peut les confier à deux threads.
