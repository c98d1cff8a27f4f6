# French: a model-written translation.

division-by-zero = Un entier est divisé par zéro
    .help = vérifiez le diviseur de `/` ou `%`. Un quotient comme `n / size` vaut 0 quand il y a plus de rangs que d’éléments.
division-overflow = Le résultat d’une division entière ne tient pas dans son type
    .help = le plus petit entier négatif ne peut pas être divisé par -1.
wild-access = Le programme suit un pointeur qui mène hors de sa mémoire
    .help = vérifiez que le pointeur a reçu une valeur sur ce rang, et que l’indice est dans les bornes. Sur un cluster, c’est une erreur de segmentation.
bad-function-pointer = Le programme appelle un pointeur qui ne mène pas à une fonction du bon type
    .help = vérifiez que le pointeur est initialisé, et que la fonction a exactement les paramètres et le résultat de son type.
stack-full = Débordement de pile : les variables locales demandent plus de { $mebibytes } Mio
    .help = allouez les grands tableaux avec `malloc`, et vérifiez que chaque récursion se termine. La pile d’un cluster est rarement plus grande.
calls-too-deep = Débordement de pile : trop d’appels de fonction imbriqués
    .help = vérifiez que chaque récursion se termine. Un navigateur permet quelques milliers d’appels imbriqués, moins qu’un cluster.
no-memory-left = Le navigateur n’a plus de mémoire pour ce rang
    .help = un rang peut utiliser jusqu’à { $mebibytes } Mio, si l’ordinateur en a autant pour chacun. Réduisez le nombre de rangs ou les tableaux.
uncaught-exception = Une exception C++ a été levée sans être attrapée
    .help = attrapez-la, ou corrigez sa cause. Sur un cluster, elle arrête tout le job.
dead-end = Le programme a atteint un point d’où il ne peut pas continuer
    .help = vérifiez que chaque fonction à résultat finit par `return`, et que sa déclaration correspond à sa définition.
crash = Le programme a planté : { $reason }

null-access = { $expression ->
        [none] Le programme
       *[other] `{ $expression }`
    } { $access ->
        [write] écrit
       *[read] lit
    } par un pointeur nul
    .help = donnez une valeur au pointeur sur chaque rang qui l’utilise. La mémoire allouée par le seul rang 0 n’existe pas sur les autres, et `malloc` renvoie NULL quand la mémoire manque.
null-argument = { $needed ->
    [file] Une fonction de la bibliothèque reçoit NULL comme fichier
    [string] Une fonction de la bibliothèque reçoit NULL comme chaîne
   *[memory] Une fonction de la bibliothèque reçoit NULL ou un petit nombre là où il lui faut une adresse
}
    .help = { $needed ->
        [file] `fopen` renvoie NULL quand il ne peut pas ouvrir un fichier. Vérifiez son résultat, et que ce rang a ouvert le fichier. Sur un cluster, c’est une erreur de segmentation.
        [string] `argv[argc]` vaut NULL : vérifiez `argc` et donnez les arguments. `getenv`, `strtok` et `fgets` peuvent aussi renvoyer NULL.
       *[memory] donnez une valeur au pointeur sur chaque rang qui l’utilise. `scanf` demande `&` devant une variable numérique.
    }
stray-access = { $expression ->
        [none] Le programme
       *[other] `{ $expression }`
    } { $access ->
        [write] écrit dans
       *[read] lit
    } une zone qui n’appartient à aucune variable ni allocation
    .help = vérifiez l’indice, et que le pointeur a reçu une valeur sur ce rang.
out-of-bounds = Le programme { $access ->
        [write] écrit
       *[read] lit
    } { $side ->
        [start] avant le début
       *[end] après la fin
    } { $name ->
        [none] d’un tableau
       *[other] de `{ $name }`
    }
    .help = un tableau de n éléments a les indices 0 à n - 1, et une chaîne en demande un de plus pour son NUL final. Vérifiez les bornes de la boucle, et la taille sur ce rang.
reach-of-access = { $expression ->
    [none] L’accès atteint
   *[other] `{ $expression }` est
} { $unit ->
    [byte] l’octet
   *[element] l’élément
} { $index }, en comptant à partir de 0.
use-after-free = Le programme { $access ->
        [write] écrit dans
       *[read] lit
    } { $name ->
        [none] une zone mémoire
       *[other] `{ $name }`
    } après sa libération
    .help = libérez la mémoire après sa dernière utilisation. Un pointeur dans un vector, ou dans un bloc passé à `realloc`, n’est plus valide quand celui-ci grandit.
use-out-of-scope = Le programme { $access ->
        [write] écrit dans
       *[read] lit
    } { $name ->
        [none] une variable locale
       *[other] `{ $name }`
    } après la fin de son bloc
    .help = une variable locale disparaît à l’accolade fermante de son bloc. Déclarez-la dans un bloc englobant.
freed-on-line = La libération a eu lieu ligne { $line }.
double-free = { $name ->
        [none] Un bloc
       *[other] `{ $name }`
    } est libéré deux fois
    .help = libérez chaque bloc une seule fois. Mettre ensuite le pointeur à NULL rend un second `free` inoffensif.
invalid-free = Le programme libère { $is_inside ->
        [true] un pointeur vers le milieu { $name ->
            [none] d’un bloc
           *[other] de `{ $name }`
        }
       *[false] { $name ->
            [none] un pointeur qui ne désigne aucune allocation en cours
           *[other] `{ $name }`, qui n’a pas été alloué
        }
    }
    .help = `free` prend exactement le pointeur renvoyé par `malloc`, une seule fois, ou NULL. Sur un rang qui n’alloue rien, initialisez le pointeur à NULL.

call-out-of-bounds = { $function } { $role ->
    [send] lit
   *[recv] écrit
} { $side ->
    [start] avant le début
   *[end] après la fin
} de `{ $name }`
receive-may-overflow = { $function } annonce plus de place que n’en a `{ $name }`
    .help = ce message tenait par chance ; un plus long écraserait d’autres variables.
message-too-long = Le message fait { $bytes } octets.
reach-of-count = L’appel { $role ->
        [send] envoie
       *[recv] reçoit jusqu’à
    } { $count } × { $datatype }.
    .help = on compte en éléments, pas en octets, et le tampon doit en contenir autant.
reach-per-rank = L’appel { $role ->
        [send] envoie { $count } × { $datatype } à
       *[recv] reçoit { $count } × { $datatype } de
    } chacun des { $ranks } rangs, { $total } en tout.
    .help = le nombre d’éléments s’entend par rang. Pour des parts inégales, utilisez { $role ->
        [send] MPI_Scatterv
       *[recv] MPI_Gatherv
    } ou un autre appel qui prend un nombre pour chaque rang.
reach-of-part = L’appel { $role ->
        [send] envoie { $count } × { $datatype } au
       *[recv] reçoit { $count } × { $datatype } du
    } rang { $peer }, à partir du déplacement { $first }.
    .help = chaque déplacement, plus son nombre d’éléments, doit rester dans le tampon. Les deux se comptent en éléments.
reach-of-extent = L’appel couvre { $count } × { $datatype }. Chacun a { $size } octets de données et une étendue de { $extent } octets : le dernier finit donc à l’octet { $bytes }.
    .help = chaque élément commence une étendue après le précédent, et l’étendue comprend les trous. Pour entrelacer des éléments, comme les colonnes d’une matrice, réduisez l’étendue avec MPI_Type_create_resized.
reach-of-argument = L’appel { $role ->
        [send] lit
       *[recv] écrit
    } { $count } { $unit ->
        [byte] { $count ->
            [one] octet
           *[other] octets
        }
       *[element] { $count ->
            [one] élément
           *[other] éléments
        }
    } par son paramètre `{ $parameter }`.
    .help = la variable doit avoir le type du paramètre, et un tableau a besoin d’un élément par requête ou par rang. Les indices commencent à 0.
call-starts-at = L’appel commence à { $unit ->
    [byte] l’octet
   *[element] l’élément
} { $index }, en comptant à partir de 0.
object-holds = { $name ->
    [none] Le tableau
   *[other] `{ $name }`
} contient { $count } { $unit ->
    [byte] { $count ->
        [one] octet
       *[other] octets
    }
   *[element] { $count ->
        [one] élément
       *[other] éléments
    }
}{ $made ->
    [declared] { " " }(déclaré ligne { $line })
    [allocated] { " " }(alloué ligne { $line })
   *[unknown] { "" }
}.
spare-capacity = Le vector a une capacité plus grande, mais elle ne compte pas.
    .help = `reserve` n’ajoute aucun élément à un vector. Utilisez `resize`.
call-on-freed = { $function } utilise `{ $name }` après sa libération
    .help = ne libérez un tampon qu’après le dernier appel qui l’utilise.
call-on-out-of-scope = { $function } utilise `{ $name }` après la fin de son bloc
    .help = une variable locale disparaît à l’accolade fermante de son bloc. Déclarez-la dans un bloc englobant.

wrong-type = { $function } traite `{ $name }` comme { $datatype }, alors qu’il contient du `{ $held }`
    .help = MPI ne convertit rien : le type de données doit décrire ce que contient la mémoire.
wrong-sign = { $function } traite `{ $name }` comme { $datatype }, alors qu’il contient du `{ $held }`
    .help = l’un est signé et l’autre non : les valeurs grandes ou négatives changent de sens.
matching-datatype = Le type de données pour `{ $held }` est { $datatype }.
bytes-as-characters = { $function } copie `{ $name }` octet par octet comme { $datatype }, alors qu’il contient du `{ $held }`
    .help = le type standard pour des octets bruts est MPI_BYTE. Un type qui décrit les valeurs fonctionne aussi entre machines différentes.
pointer-as-buffer = { $function } traite `{ $name }` comme { $datatype }, mais reçoit l’adresse d’un pointeur
    .help = passez le pointeur lui-même, sans `&`. Un tableau de pointeurs de lignes n’est pas un bloc de nombres : envoyez chaque ligne, ou allouez la matrice d’un seul tenant.
container-as-buffer = { $function } traite `{ $name }` comme { $datatype }, mais reçoit un objet `{ $held }` et non ses éléments
    .help = un tel objet garde ses éléments ailleurs. Passez `.data()`, ligne par ligne s’il est imbriqué.
wrong-layout = { $function } utilise { $datatype } pour `{ $name }`, dont la disposition est différente
    .help = le type de données doit avoir les mêmes types aux mêmes décalages que la mémoire.
layout-meets-field = À l’octet { $offset }, il attend { $basic }, or le champ `{ $field }` y est de type `{ $held }`.
layout-meets-element = À l’octet { $offset }, il attend { $basic }, or l’élément y est de type `{ $held }`.
layout-meets-padding = À l’octet { $offset }, il attend { $basic }, or la structure y a du remplissage.
    .help = obtenez les déplacements par `offsetof` ou MPI_Get_address.
layout-meets-middle = À l’octet { $offset }, il attend { $basic }, en plein milieu d’un élément de type `{ $held }`.
    .help = vérifiez quels déplacements et quels pas sont en octets, et lesquels en éléments.
pair-needs-struct = { $datatype } est une paire : une valeur, puis un `int`.
    .help = déclarez une structure avec ces deux champs dans cet ordre, comme `struct { "{" } double value; int rank; { "}" }` pour MPI_DOUBLE_INT.
extent-differs = Son étendue est de { $extent } octets, et `sizeof({ $held })` vaut { $size }.
    .help = rendez-les égaux avec MPI_Type_create_resized.

send-overlaps-receive = { $function } envoie depuis `{ $send }` et reçoit dans `{ $receive }`, qui se chevauchent
    .help = les deux tampons ne doivent pas partager de mémoire. { $remedy ->
        [in-place-send] Passez MPI_IN_PLACE comme tampon d’envoi sur chaque rang qui reçoit, ou utilisez une seconde variable.
        [in-place-receive] Passez MPI_IN_PLACE comme tampon de réception sur la racine, ou utilisez un second tableau.
        [replace] Utilisez MPI_Sendrecv_replace, ou une seconde variable.
       *[separate] Utilisez une seconde variable.
    }
parts-overlap = { $function } reçoit les parts des rangs { $first } et { $second } au même endroit de `{ $name }`
    .help = aucun élément ne doit être écrit deux fois. Commencez chaque part là où finit la précédente : `displs[i] = displs[i - 1] + counts[i - 1]`.
datatype-overlaps = { $function } écrit deux fois une partie de `{ $name }`, car les blocs de { $datatype } se chevauchent
    .help = un type de réception ne doit pas couvrir deux fois un octet. Vérifiez ses pas, ses déplacements et son étendue.
pending-overlap = { $function } reçoit dans une zone de `{ $name }` où { $started } est encore en train de recevoir
    .help = donnez sa propre mémoire à chaque réception en cours, ou attendez la première avant de lancer la seconde.

pending-touched = `{ $name }` est { $access ->
        [write] modifié
        [free] libéré
       *[read] lu
    } alors que { $started } { $role ->
        [send] l’envoie encore
       *[recv] y reçoit encore
    }
    .help = { $until ->
        [synchronisation] { $started } n’est terminé qu’au prochain fence, flush, unlock ou MPI_Win_complete. Ne touchez pas à son tampon d’ici là.
       *[wait] { $role ->
            [send] le tampon appartient à MPI jusqu’à ce que MPI_Wait ou MPI_Test termine la requête. Attendez d’abord, ou envoyez une copie.
           *[recv] le message n’est là qu’une fois la requête terminée par MPI_Wait ou MPI_Test. Attendez d’abord.
        }
    }
pending-used = { $function } utilise `{ $name }` alors que { $started } { $role ->
        [send] l’envoie encore
       *[recv] y reçoit encore
    }
    .help = { $until ->
        [synchronisation] terminez d’abord { $started } par un fence, un flush ou un unlock
       *[wait] terminez la première requête avec MPI_Wait
    }, ou donnez à chaque appel son propre tampon.
pending-changed = `{ $name }` a été modifié pendant que { $started } l’envoyait encore
    .help = le tampon appartient à MPI jusqu’à ce que MPI_Wait ou MPI_Test termine la requête. Attendez d’abord, ou envoyez une copie.
pending-out-of-scope = `{ $name }` sort de sa portée avant que { $started } soit terminé
    .help = { $until ->
        [synchronisation] le tampon doit exister jusqu’au fence, flush ou unlock qui termine { $started }. Déclarez-le hors du bloc.
       *[wait] le tampon doit exister jusqu’à MPI_Wait. Déclarez-le hors de la boucle ou de la fonction, avec un élément par requête, ou attendez dans le bloc.
    }

result-never-received = `{ $name }` est lu sur un rang où { $started } ne l’a jamais rempli
    .help = seule la racine, le rang { $root }, reçoit le résultat. Utilisez { $instead } si tous les rangs en ont besoin.
scatter-leaves-rest = { $function } laisse de côté { $left ->
        [1] le dernier élément
       *[other] les { $left } derniers éléments
    } de `{ $name }` : il en contient { $total }, et { $ranks } rangs en reçoivent { $count } chacun
    .help = laissez la racine traiter le reste, ou utilisez MPI_Scatterv pour des parts inégales.
allocation-failed = Une allocation a échoué : un rang dispose d’au plus { $mebibytes } Mio de mémoire
    .help = vérifiez le calcul de sa taille, et que chaque variable de ce calcul a une valeur sur ce rang. Pour plus de mémoire, lancez le programme sur un cluster.
reach-of-displacements = Les blocs de { $datatype } vont de l’octet { $first } à l’octet { $end } du tampon.
    .help = les déplacements se comptent en octets à partir de l’argument tampon. Utilisez `offsetof`, ou soustrayez l’adresse du tampon de chaque résultat de MPI_Get_address.
separate-rows = Chaque ligne est une allocation distincte.
    .help = des lignes allouées une à une ne se suivent pas en mémoire. Faites un appel par ligne, ou allouez la matrice d’un seul bloc.
