unset-used = { $expression ->
    [none] Le programme utilise une valeur que rien n’a initialisée
   *[other] Le programme utilise `{ $expression }`, que rien n’a initialisé
}
    .help = donnez-lui une valeur sur chaque rang avant cette ligne. Une variable locale et un bloc obtenu par `malloc` ou `new` contiennent d’abord ce qui traînait en mémoire, et MPI ne remplit un tampon que sur les rangs qui reçoivent quelque chose.
unset-printed = Le programme affiche une valeur que rien n’a initialisée
    .help = `np.empty` donne ce qui traînait en mémoire, et MPI ne remplit un tampon que sur les rangs qui reçoivent quelque chose. Utilisez `np.zeros`, ou donnez une valeur à chaque élément.
unset-reduced = { $function } combine { $index ->
    [none] `{ $name }`
   *[other] l’élément { $index } de `{ $name }`
}, que rien n’a initialisé sur le rang { $rank }
    .help = une réduction prend chaque élément de chaque rang. Un rang qui n’a rien à apporter doit fournir une valeur neutre, comme 0 pour une somme.
unset-accumulated = Une accumulation porte sur de la mémoire que rien n’a initialisée, dans la fenêtre du rang { $rank }
    .help = donnez ses premières valeurs à la mémoire de la fenêtre avant le début de l’époque.
unset-argument = { $function } lit `{ $name }`, que rien n’a initialisé
    .help = cet argument est une entrée : il lui faut une valeur avant l’appel.
unset-since = { $name ->
    [none] Cette valeur vient de la mémoire que
   *[other] Cette valeur vient de `{ $name }`, que
} le rang { $rank } { $made ->
    [declared] déclare sans valeur à la ligne { $line }.
    [empty] crée avec `np.empty` à la ligne { $line }.
   *[allocated] alloue à la ligne { $line } sans mise à zéro.
}
unset-travelled = Elle est arrivée au rang { $rank } par MPI.
legend-unset = jamais initialisé

arithmetic-overflows = { $sum } vaut { $exact }, ce qui ne tient pas dans un { $held ->
    [int] `int`
   *[long] `long`
}. Le programme continue avec { $wrapped }.
    .help = { $held ->
        [int] utilisez `long`, et convertissez un opérande avant l’opération, comme dans `(long) a * b`.
       *[long] utilisez `double`, ou réduisez les nombres en cours de calcul.
    } Pour un calcul modulaire voulu, utilisez un type non signé.
mixing-overflows = { $sum } ne tient pas dans le type signé `{ $held }`, et le résultat est tronqué
    .help = dans un hachage ou un générateur aléatoire c’est voulu, mais le C ne le définit que pour les types non signés et avec `-fwrapv`. Un compilateur qui optimise peut donner d’autres résultats.
reduction-overflows = { $function } dépasse la capacité de { $datatype } : le résultat de { $op }{ $index ->
    [none] {""}
   *[other] {" "}pour l’élément { $index }
} est { $exact ->
    [none] beaucoup trop grand
   *[other] { $exact }
}, et le programme obtient { $wrapped }
    .help = le résultat a le type des opérandes, quel que soit le nombre de rangs. Utilisez un type plus large pour les tampons et le type MPI, comme des entiers de 64 bits ou `double`.

container-as-bytes = { $function } copie `{ $name }`, un `{ $held }`, comme { $datatype }
    .help = un tel objet contient l’adresse de ses éléments, qui n’a aucun sens sur un autre rang. Envoyez son `size()` puis son `data()`, et redimensionnez-le chez le destinataire.
foreign-pointer = Le programme suit le pointeur `{ $name }`, que { $started } a apporté d’un autre rang
    .help = seule l’adresse a été envoyée, et chaque rang a sa propre mémoire. Allouez de la place sur ce rang, et envoyez ce que le pointeur désigne. Une matrice de pointeurs de lignes demande un appel par ligne, ou un seul bloc pour toutes les lignes.
array-orders-differ = { $name ->
    [none] Un tableau
   *[other] `{ $name }`
} est rangé en mémoire colonne par colonne : ses éléments ne correspondent donc pas à ceux de { $other ->
    [none] l’autre tableau
   *[other] `{ $other }`
} qui ont les mêmes indices
    .help = MPI déplace la mémoire sans tenir compte des pas, et `.T` ne change que les pas. Utilisez `np.ascontiguousarray` ou `.copy()`.
array-sent-by-columns = { $name ->
    [none] Un tableau
   *[other] `{ $name }`
} est envoyé colonne par colonne, tel qu’il est rangé en mémoire
    .help = si le destinataire attend des lignes, envoyez-en le `np.ascontiguousarray`.
array-has-gaps = { $name ->
    [none] Un tableau
   *[other] `{ $name }`
} est une vue à trous ou en ordre inverse, alors que MPI a besoin de mémoire d’un seul tenant
    .help = envoyez un `.copy()`. Pour recevoir, utilisez un tableau à part et affectez-le à la tranche, ou décrivez la tranche avec `Create_vector`.

same-random-numbers = { $count } rangs tirent les mêmes nombres aléatoires, et transmettent le même résultat à la ligne { $line }
    .help = la même graine donne les mêmes nombres : les autres rangs n’apportent donc rien. L’heure est la même sur tous les rangs, tout comme la graine d’un programme C qui n’en fixe pas. Ajoutez le rang à la graine.
