# French: a model-written translation.

python-exception = { $exception }{ $message ->
        [none] { "" }
       *[other] : { $message }
    }
    .help = le programme n’a pas attrapé cette exception, qui arrête donc l’exécution. La trace est dans la sortie du rang.
python-frame = { $file }, ligne { $line }, dans `{ $name }`
python-syntax = { $exception }{ $message ->
    [none] { "" }
   *[other] : { $message }
}
python-two = `{ $file }` est écrit pour Python 2, et le labo exécute Python 3
    .help = faites ces changements. Vérifiez aussi chaque division : `7 / 2` vaut 3.5 en Python 3, et `7 // 2` vaut 3.
python-change = { $count ->
    [1] Ligne { $lines }
   *[other] Lignes { $lines }
} : `{ $old }` devient `{ $new }`.
python-package-missing = Le labo n’a pas le paquet Python `{ $name }`
    .help = il a la bibliothèque standard, numpy et mpi4py. Si ce module est le vôtre, vérifiez son nom et ajoutez son fichier au projet. « Lancer sur un cluster » vous donne les fichiers pour l’exécuter ailleurs.
python-method-missing = Le labo ne prend pas en charge `{ $name }` de mpi4py
    .help = votre programme n’est pas en faute. Le labo implémente MPI 3.1, et ceci vient d’une norme plus récente.
python-service-missing = Le labo ne prend pas en charge { $what ->
        [threads] la création de threads
        [processes] la création de processus
       *[system] ce service du système d’exploitation
    }
    .help = votre programme n’est pas en faute. Ici, un rang est un seul thread, sans réseau ni shell.
python-out-of-memory = MemoryError : ce rang demande plus de { $mebibytes } Mio
    .help = réduisez les tableaux, ou supprimez ceux qui ne servent plus.
python-start-ambiguous = Plusieurs fichiers pourraient être celui à lancer : { $names }
    .help = dans la page, ouvrez celui que vous voulez et relancez. Dans une requête, nommez-le dans `main` ; avec `./x run`, utilisez `--main`.
python-too-wide = Le labo ne peut pas calculer { $what ->
        [none] cette ligne
       *[other] `{ $what }`
    } avec des nombres aussi grands
    .help = les tailles, les indices et les anciennes fonctions aléatoires de numpy ont ici 32 bits, contre 64 sur un cluster. Prenez des nombres plus petits. Pour les nombres aléatoires, `np.random.default_rng()` n’a pas cette limite.
python-calls-too-deep = Des appels qui passent par les fonctions natives de Python sont imbriqués plus profondément que le navigateur ne le permet
    .help = si la récursion n’a pas de fin, donnez-lui-en une. Sinon, faites que la fonction s’appelle directement, sans passer par `map`, `sum`, `repr` ou un opérateur, ou utilisez une boucle.
python-main-missing = Le fichier à lancer, `{ $name }`, n’est pas parmi les fichiers

dtype-differs = { $function } traite { $name ->
        [none] un tableau
       *[other] `{ $name }`
    } comme { $datatype }, alors que son dtype est { $dtype }
    .help = MPI ne convertit rien : le type de données doit décrire ce que contient le tableau. { $matching ->
        [none] Vérifiez ses types, et les décalages de ses champs.
       *[other] Utilisez { $matching }, changez le dtype du tableau, ou passez le tableau seul pour que mpi4py choisisse le type.
    }
array-too-small = { $function } dépasse la fin { $name ->
        [none] d’un tableau
       *[other] de `{ $name }`
    } : l’appel couvre { $needed } × { $unit }, et le tableau en contient { $holds }
    .help = agrandissez le tableau, ou réduisez le nombre d’éléments. Dans Scatter, Gather et Alltoall, il s’entend par rang.
array-changed-while-sending = { $name ->
        [none] Un tableau
       *[other] `{ $name }`
    } a été modifié alors que { $started } l’envoyait encore
    .help = le tableau appartient à MPI jusqu’à ce que MPI_Wait termine la requête. Attendez d’abord, ou envoyez une copie.
object-met-buffer-receive = Le rang { $sender } a envoyé un objet Python, mais { $function } attend un tampon de nombres
    .help = les appels en minuscules sérialisent un objet (pickle), ceux à majuscule copient la mémoire d’un tableau. Associez MPI_send à MPI_recv, et MPI_Send à MPI_Recv.
buffer-met-object-receive = Le rang { $sender } a envoyé un tampon, mais { $function } attend un objet Python
    .help = les appels en minuscules sérialisent un objet (pickle), ceux à majuscule copient la mémoire d’un tableau. Associez MPI_send à MPI_recv, et MPI_Send à MPI_Recv.

null-buffer-python = créez le tableau sur chaque rang qui l’utilise. Seul le tampon propre à la racine dans Scatter, Gather et Reduce peut être `None` ailleurs.
op-needs-pairs-python = utilisez un dtype structuré formé de la valeur et d’un int32, avec `align=True` et un type paire comme MPI_DOUBLE_INT. Ou réduisez des tuples `(value, rank)` avec MPI_reduce.
truncated-python = une réception n’accepte pas plus que ne contient son tableau. Agrandissez-le, ou interrogez d’abord MPI_Probe et MPI_Get_count. MPI_irecv dispose de 32 Kio, sauf si on lui passe un `bytearray` plus grand.
types-differ-python = MPI copie les octets sans les convertir. Donnez le même dtype aux tableaux des deux côtés : `np.arange(n)` est en int64, et `np.empty(n)` en float64.
collective-types-differ-python = MPI ne convertit pas les valeurs. Donnez le même dtype aux tableaux sur tous les rangs : `np.arange(n)` est en int64, et `np.empty(n)` en float64.
collectives-differ-python = tous les rangs d’un communicateur doivent appeler les mêmes collectives dans le même ordre, tous avec majuscule ou tous en minuscules. Cherchez une collective dans un `if rank == …:`, ou dans une boucle qui tourne davantage sur certains rangs.
unfinished-request-python = gardez ce que renvoie l’appel, et terminez-le avec MPI_Wait ou MPI_Waitall. Une requête abandonnée n’est jamais terminée.
before-init-python = avec `mpi4py.rc.initialize = False`, le programme appelle d’abord MPI_Init lui-même.
init-twice-python = importer MPI depuis mpi4py démarre MPI. Retirez cet appel.
after-finalize-python = mpi4py finalise MPI à la fin du programme : vous pouvez retirer MPI_Finalize.
no-finalize-python = terminez un rang par `sys.exit`, qui finalise MPI. Si le programme démarre MPI lui-même, il appelle aussi MPI_Finalize.
missing-file-python = un programme voit les fichiers de son projet et ceux qu’il crée. Importez ou déposez le fichier de données.
