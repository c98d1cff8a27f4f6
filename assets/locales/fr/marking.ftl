rule-only = Ne transférez les données qu’avec des appels { $way ->
    [collective] collectifs
    [point-to-point] point à point
   *[one-sided] unilatéraux
  }.
rule-without = Ne transférez pas de données avec des appels { $way ->
    [collective] collectifs
    [point-to-point] point à point
   *[one-sided] unilatéraux
  }.
rule-same-way = Utilisez le type de communication sur lequel porte l’exercice : collective, point à point ou unilatérale.
rule-most-calls = Appels qui transfèrent des données : au plus { $most } par rang.
rule-nonblocking = Chaque envoi doit être non bloquant.
rule-derived-type = Transférez les données avec un type dérivé.
rule-require = Appelez `{ $name }`.
rule-forbid = N’appelez pas `{ $name }`.
rule-communicates = Un rang doit recevoir les données des autres, et non les recalculer.
rule-balanced = Répartissez le travail : aucun rang ne fait tout, et les rangs ne le répètent pas chacun.
mark-wrong-line = Le rang { $rank } devrait afficher `{ $expected }`, mais affiche `{ $found }`.
mark-missing-line = Le rang { $rank } devrait afficher `{ $expected }`, mais cette ligne manque ou n’est pas à sa place.
mark-spare-line = Le rang { $rank } affiche aussi `{ $found }`, ce qui fait un résultat de trop.
mark-wrong-file = Le fichier `{ $name }` ne contient pas ce qu’il devrait.
mark-not-received = Le rang { $rank } devrait recevoir la valeur { $expected }, mais elle manque ou n’est pas à sa place.
mark-not-heard = Le résultat du rang { $rank } dépend des données du rang { $sender }, mais aucun message ne les lui apporte.
mark-messages-unused = Le programme affiche la même chose quand d’autres valeurs arrivent : son résultat ne vient donc pas de ses messages.
mark-other-way = La ligne { $line } transfère des données avec `{ $name }`, mais l’exercice n’autorise pas les appels { $way ->
    [collective] collectifs
    [point-to-point] point à point
   *[one-sided] unilatéraux
  }.
mark-forbidden-call = La ligne { $line } appelle `{ $name }`, ce que l’exercice n’autorise pas.
mark-too-many-calls = `{ $name }`, ligne { $line }, est un appel de trop. Appels qui transfèrent des données : au plus { $most } par rang.
mark-blocking-send = `{ $name }`, ligne { $line }, est bloquant, alors que chaque envoi doit être non bloquant.
mark-no-derived-type = Aucun appel ne transfère de données avec un type dérivé.
mark-no-work = Aucun rang ne fait le travail à répartir.
mark-one-rank-works = Le travail devrait être réparti, mais le rang { $rank } en fait { $percent } %.
mark-work-repeated = Le travail devrait être réparti, mais les rangs le répètent : le rang { $rank } fait { $percent } % de ce que ferait un rang seul.
mark-not-tried = Ce cas n’a pas été essayé, car deux autres avaient déjà atteint une limite.
mark-not-recorded = L’exercice n’a pas de résultat enregistré pour ce cas. Refaites la copie des étudiants.
mark-solution-breaks-rule = La solution de l’exercice enfreint elle-même une de ses règles.
mark-solution-unbalanced = L’exercice demande de répartir le travail, mais sa propre solution ne le fait pas dans ce cas.
lesson-unknown-function = `{ $name }` n’est pas une fonction de MPI. Écrivez son nom comme en C.
lesson-unused-number = `{ $name }` ne figure ni dans `args` ni dans `stdin` pour ce cas.
